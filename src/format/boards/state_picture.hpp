// A picture of cells with states, as `show` prints it: `.` is empty, `A` is state 1, and so on.
#pragma once

#include "format/reading.hpp"

namespace lifelab {

/// The line on which such a picture starts, under a rule with `states` states, or 0 if the text is
/// something else. It consumes lines, so call it from `look_ahead`.
std::uint64_t find_state_picture(Lines& lines, int states);
Pattern read_state_picture(Reading& reading, std::uint64_t first_line);

}  // namespace lifelab
