#pragma once

#include "interactive/web/commands.hpp"

namespace lifelab::interactive {

/// Opens what a link to the site describes. The request has the link's fields as strings, exactly
/// as docs/site.md lists them, and the pattern as its payload. If one is invalid, nothing changes.
///
/// The page adds these: `isFile` if the payload is a file's bytes and not typed text;
/// `checkpointAt`, for a stored world, the payload offset of a second file with a later generation;
/// `isFirst` to clear the undo history; and `isEdited` and `isDemo` for its `Origin`.
void open_link(Context& context);

}  // namespace lifelab::interactive
