#pragma once

#include <string>

namespace lifelab::view {

/// Starts `$BROWSER`, or else the desktop's own opener, and says whether there was one.
bool open_in_browser(const std::string& url);

}  // namespace lifelab::view
