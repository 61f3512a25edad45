#include "format/codecs/mcell.hpp"

#include <fmt/core.h>

#include "format/boards/board.hpp"
#include "format/codecs/rle_runs.hpp"
#include "support/text.hpp"

namespace lifelab {

Pattern read_mcell(Reading& reading) {
  Lines& lines = reading.lines;
  // In a two-state game the letters after `A` are the colors of live cells.
  RunDecoder decoder{reading, ""};
  std::vector<std::int64_t> board;
  bool wraps = false;
  lines.next();
  while (lines.next()) {
    const std::string_view line = trim(lines.line());
    const std::string_view tag = line.substr(0, line.find_first_of(" \t"));
    const std::string_view value = trim(line.substr(tag.size()));
    if (tag == "#L") {
      reading.check_states(value);
      decoder.decode(value);
    } else if (tag == "#GAME" && value != "Life" && value != "Generations") {
      lines.fail(
          fmt::format("MCell's game {} does not run; only its game Life does", quote(value)));
    } else if (tag == "#RULE") {
      reading.take_rule(value);
    } else if (tag == "#BOARD") {
      board = sizes_in(value);
      if (board.size() != 2) lines.fail("#BOARD takes a size, such as #BOARD 80x60");
    } else if (tag == "#WRAP") {
      wraps = value != "0";
    } else if (tag == "#D" || tag == "#N") {
      reading.take_comment(line);
    } else if (tag == "#DIV" || tag == "#MCell" || (!line.empty() && !line.starts_with('#'))) {
      lines.warn(lines.number(), quote(line) + " is ignored");
    }
  }
  const Quadtree cells = decoder.finish();
  if (!board.empty()) {
    reading.grid = wraps ? Grid::torus(board[0], board[1]) : Grid::box(board[0], board[1]);
    const Window bounds = cells.bounds().value_or(Window{});
    // The pattern is centred, and the odd cell of margin goes where Golly puts it.
    const auto start = [](const BigInt& length, std::int64_t side) {
      return (side - length + 1) / 2 - side / 2;
    };
    reading.default_position = {start(bounds.width, board[0]), start(bounds.height, board[1])};
  }
  return reading.finish(cells);
}

}  // namespace lifelab
