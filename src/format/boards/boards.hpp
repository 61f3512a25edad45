// A board is a file with a line for each row and a mark for each cell: a picture such as `.O.`, or
// a table such as `0,1,0`. It may have its size above it, or labels on its rows and columns.
//
// Rows may omit their trailing dead cells, so a blank line can be a dead row. An empty field is
// dead. A line that starts with `#` is a comment, unless the board uses `#` as a mark. The width
// and height may be in either order, on one line or two. An array abbreviated with `...` is
// rejected. marks.hpp says which of two marks is live.
//
// A file is ambiguous, and needs `ReadAs`, if it has:
// - two marks that could each be the live one, two live marks, or all three of `.`, `0` and `O`
// - uneven indentation, or rows of digits with different lengths
// - blank lines that could be dead rows, spacing, or the start of another board
// - two columns of zeros and ones, unless a line occurs twice (a board) or they are written like
//   `(1, 0)` (pairs)
// - a first line that could be either a cell or the board's size
#pragma once

#include <span>
#include <string>
#include <vector>

#include "format/reading.hpp"

namespace lifelab {

/// One of the first lines of a file that are neither comments nor prose.
struct SampleLine {
  std::uint64_t number = 0;
  std::string text;
};
using SampleLines = std::span<const SampleLine>;

struct BoardLayout {
  /// The number of sample lines above the first row.
  std::size_t heading_lines = 0;
  /// The numbers in those lines, unless they are labels, and where they start.
  std::vector<std::int64_t> sizes{};
  std::uint64_t size_line = 0;
  bool has_numbers_like_row = false;
  /// The separator between cells, or 0 if each character is a cell.
  char separator = 0;
  /// The first row's label, if each row starts with one.
  std::optional<std::int64_t> first_label{};
  /// Blank lines just above the first row, which are dead rows of a picture.
  std::int64_t blank_rows = 0;
};

/// The numbers of a line such as `4 3`, `4x3` or `n = 4`, or none if it is anything else.
std::vector<std::int64_t> sizes_in(std::string_view line);
/// The layout, if the first line labels the columns, as pandas and R do.
std::optional<BoardLayout> labelled_layout(SampleLines sample, const Reading& reading);
/// The layout of any other board.
BoardLayout plain_layout(SampleLines sample, const Reading& reading);

/// Reads a board, starting at its first row.
Pattern read_board(Reading& reading, const BoardLayout& layout);

/// Returns the sample line at which a headerless file starts listing cells as `x y`, if it does.
/// Fails if the file could also be a board, unless the user has said which, or `has_section` shows
/// that it is XLife.
std::optional<std::size_t> find_coordinates(SampleLines sample, bool has_section,
                                            const Reading& reading);
/// Fails at `line`, where two columns of numbers start.
[[noreturn]] void fail_as_pairs_or_rows(const Lines& lines, std::uint64_t line);

/// A board can be a list literal: `[[0, 1], [1, 1]]`, `[".O", "OO"]`, `{(1, 0), (2, 1)}`. This is
/// the line from its opening bracket, skipping a prefix such as `glider = np.array`.
std::optional<std::string_view> list_in(std::string_view line);
Pattern read_list(Reading& reading);

/// `show` prints states as letters: `.` is empty, `A` is state 1, and so on. This returns the line
/// on which such a picture starts, or 0. It consumes lines, so call it from `look_ahead`.
std::uint64_t find_state_picture(Lines& lines, int states);
Pattern read_state_picture(Reading& reading, std::uint64_t first_line);

}  // namespace lifelab
