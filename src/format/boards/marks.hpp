// A mark is the text for one cell on a board: a character such as `.` or `O`, or a field such as
// `1.0` or `True`. This file splits a row into marks, and says what they mean.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace lifelab {

/// How strongly a mark suggests a live cell. The heavier of a board's two marks is live, so `0` is
/// dead beside `1` and live beside `.`.
enum class Weight { dead, hollow, likely_dead, unknown, likely_live, ring, live };

Weight weight_of(std::string_view mark);

enum class Meaning { live, dead, blank, unknown };

/// What a mark means when there is no other mark to compare it with.
Meaning usual_meaning(Weight weight);

/// Removes one character from the front of a picture's row and returns it.
std::string_view consume_mark(std::string_view& row);
/// As `consume_mark`, but returns the character's usual meaning.
Meaning consume_meaning(std::string_view& row);
/// Whether the line has only blanks and characters with a usual meaning.
bool is_picture_row(std::string_view line);

/// The state that a number or capital letter denotes under a rule with `states` states, if it is 2
/// or more. `O` and `X` just mean live.
std::optional<int> higher_state(std::string_view mark, int states);
/// Whether each field is a number below `states`, written plainly.
bool are_states(std::span<const std::string_view> fields, int states);

/// `3` for `3.0` or `3.000e+00`, as spreadsheets and NumPy write whole numbers.
std::string_view without_zero_fraction(std::string_view field);
/// Whether `text` is a whole number with an optional sign.
bool is_integer(std::string_view text);
/// Whether the field is a word such as `True` or `dead`.
bool is_word_mark(std::string_view field);

/// The semicolon, tab or comma that separates the line's fields, or else a space.
char separator_of(std::string_view line);
/// The fields without their quotes and padding. A space as `separator` matches any blanks.
std::vector<std::string_view> fields_of(std::string_view line, char separator);
/// Whether the line has non-space separators, and at least half its fields are numbers or marks.
bool is_csv_row(std::string_view line);

}  // namespace lifelab
