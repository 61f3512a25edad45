// Splits the lines of a table, as spreadsheets, pandas and R write them.
#pragma once

#include <string_view>
#include <vector>

namespace lifelab {

/// The semicolon, tab or comma that parts the line's fields, or else a space.
char separator_of(std::string_view line);
/// The fields without their quotes and padding. A space as `separator` stands for any blanks.
std::vector<std::string_view> fields_of(std::string_view line, char separator);
/// Has separators other than spaces, and at least half of its fields are numbers or marks.
bool is_csv_row(std::string_view line);

}  // namespace lifelab
