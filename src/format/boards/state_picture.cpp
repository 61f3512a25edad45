#include <algorithm>
#include <cstdint>
#include <vector>

#include <fmt/core.h>

#include "format/boards/boards.hpp"
#include "format/detection/line_kinds.hpp"
#include "support/text.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

constexpr int state_of_letter(char letter) { return letter - 'A' + 1; }

/// Empty if the line is not a row. Blanks are padding.
std::vector<int> states_in_row(std::string_view line) {
  std::vector<int> row;
  int prefix = 0;
  for (const char c : line) {
    if (c >= 'A' && c <= 'X') {
      row.push_back(prefix * states_per_prefix + state_of_letter(c));
      prefix = 0;
    } else if (prefix == 0 && c >= 'p' && c <= 'y') {
      prefix = c - 'o';
    } else if (prefix == 0 && c == '.') {
      row.push_back(0);
    } else if (prefix != 0 || !is_blank(c)) {
      return {};
    }
  }
  return prefix == 0 ? row : std::vector<int>{};
}

bool is_margin_of_picture(std::string_view line) { return trim(line).empty() || is_fence(line); }

}  // namespace

std::uint64_t find_state_picture(Lines& lines, int states) {
  constexpr std::size_t enough_bytes = 1 << 20;
  // `O` and `X` alone are the live cells of an ordinary picture.
  const auto is_state_letter = [&](int state) {
    return state != 0 && state < states && state != state_of_letter('O') &&
           state != state_of_letter('X');
  };
  std::uint64_t first_line = 0;
  bool has_states = false;
  while (lines.bytes_ahead() < enough_bytes && lines.next()) {
    const std::string_view line = lines.line();
    if (starts_a_pattern(trim(line))) return 0;
    if (const std::vector<int> row = states_in_row(line); !row.empty()) {
      if (first_line == 0) first_line = lines.number();
      has_states |= std::ranges::any_of(row, is_state_letter);
    } else if (!is_margin_of_picture(line) &&
               (first_line != 0 || !(is_comment(line) || is_prose(line)))) {
      return 0;
    }
  }
  return has_states ? first_line : 0;
}

Pattern read_state_picture(Reading& reading, std::uint64_t first_line) {
  Lines& lines = reading.lines;
  std::uint64_t last_prose = 0;
  while (lines.number() + 1 < first_line && lines.next()) {
    if (!is_margin_of_picture(lines.line()) && !is_comment(lines.line()))
      last_prose = lines.number();
    reading.take_preamble(lines.line());
  }
  if (last_prose != 0) lines.warn(last_prose, "the text before the pattern is ignored");
  StateTreeBuilder cells;
  std::int64_t width = 0;
  std::int64_t height = 0;
  for (; lines.next() && !is_margin_of_picture(lines.line()); ++height) {
    const std::vector<int> row = states_in_row(lines.line());
    if (height == 0) width = std::ssize(row);
    // A title in capitals, or spaces instead of dots, would otherwise give wrong cells.
    if (std::ssize(row) != width) {
      lines.fail(fmt::format(
          "each row of a picture with states needs {} cells, as the first has; draw empty ones "
          "with '.'",
          width));
    }
    if (std::ranges::max(row) > UINT8_MAX) lines.fail("no rule has a state above yO, which is 255");
    for (QuadtreeBuilder& plane : cells.planes) reading.allow_memory(plane);
    for (std::int64_t x = 0; x < width; ++x) cells.add({x, height}, row[x]);
  }
  while (lines.next()) {
    if (!is_margin_of_picture(lines.line()))
      lines.fail("the picture continues after a gap; draw an empty row with '.'");
  }
  return reading.finish(cells.finish(), Window{0, 0, width, height});
}

}  // namespace lifelab
