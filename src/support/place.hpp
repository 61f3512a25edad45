#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lifelab {

/// `file, line 3, column 7: message`, omitting a line or column that is 0.
std::string at_place(std::string_view file, std::uint64_t line, std::uint64_t column,
                     std::string_view message);

}  // namespace lifelab
