// The patterns that the page offers, as JSON. `Listed` in page/types.d.ts describes one.
#pragma once

#include <string>
#include <string_view>

#include <lifelab/control.hpp>

namespace lifelab::interactive {

/// All of `patterns()`. The user's files come without cells, since there may be thousands.
std::string gallery_json(const WarningHandler& on_warning);
/// The cells of one of those files. The list is empty if the file is large or broken.
std::string preview_json(std::string_view name);

}  // namespace lifelab::interactive
