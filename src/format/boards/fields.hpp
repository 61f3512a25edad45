// Splits the lines of a table, as spreadsheets, pandas and R write them.
#pragma once

#include <string_view>
#include <vector>

namespace lifelab {

/// The semicolon, tab or comma that separates the line's fields, or else a space.
char separator_of(std::string_view line);
/// The fields without their quotes and padding. A space as `separator` matches any blanks.
std::vector<std::string_view> fields_of(std::string_view line, char separator);
/// Whether the line has non-space separators, and at least half its fields are numbers or marks.
bool is_csv_row(std::string_view line);

}  // namespace lifelab
