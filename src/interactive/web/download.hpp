#pragma once

#include "interactive/web/commands.hpp"

namespace lifelab::interactive {

/// Makes the file that the request asks for: of the world, its selection, or what the tab shows.
BackgroundTask download(Context& context);

}  // namespace lifelab::interactive
