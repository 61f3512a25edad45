#pragma once

#include "interactive/web/commands.hpp"

namespace lifelab::interactive {

/// Opens what a link to the site describes. The request has the link's fields as texts, just as
/// docs/site.md lists them, and the pattern as its payload. If one is wrong, nothing changes.
///
/// The page adds these: `isFile` if the payload is a file's bytes and not typed text; for a kept
/// world `checkpointAt`, the place in it where a second file begins, with a later generation of the
/// first; `isFirst` if there is to be nothing to undo; and `isEdited` and `isDemo` for its
/// `Origin`.
void open_link(Context& context);

}  // namespace lifelab::interactive
