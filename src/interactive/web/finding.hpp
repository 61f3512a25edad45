#pragma once

#include "interactive/web/commands.hpp"

namespace lifelab::interactive {

/// Searches the world for the pattern in the payload, given by name or as text. The reply's payload
/// is a line with the number of matches, and then one with the x, y, width and height of each that
/// is shown.
BackgroundTask find_matches(Context& context);

/// Goes back by the request's `generations`. The reply's payload is RLE, or empty if there is none.
BackgroundTask find_predecessor(Context& context);

}  // namespace lifelab::interactive
