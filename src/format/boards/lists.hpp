// Boards as list literals: `[[0, 1], [1, 1]]`, `[".O", "OO"]`, `{(1, 0), (2, 1)}`.
#pragma once

#include "format/reading.hpp"

namespace lifelab {

/// The line from the list's opening bracket, skipping a prefix such as `glider = np.array`.
std::optional<std::string_view> list_in(std::string_view line);

/// Reads from the line on which the list opens.
Pattern read_list(Reading& reading);

}  // namespace lifelab
