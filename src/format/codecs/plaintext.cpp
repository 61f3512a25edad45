#include <algorithm>

#include <lifelab/picture.hpp>
#include <lifelab/rule_and_grid.hpp>

#include "format/boards/board_builder.hpp"
#include "format/codecs/codecs.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/tree/bands.hpp"

namespace lifelab {
namespace {

/// A file whose text may name a rule has to state its own.
bool has_rule_word(std::string_view text) { return to_lower(text).find("rule") != nowhere; }

void write_comments(const World& world, const Window& bounds, Sink& out) {
  const Info& info = world.info();
  if (!info.name.empty()) out.write(fmt::format("!Name: {}\n", printable(info.name)));
  if (!info.author.empty()) out.write(fmt::format("!Author: {}\n", printable(info.author)));
  for (const std::string& comment : info.comments) {
    const std::string text = printable(comment);
    // The reader drops one leading space, and never reads such a line as a generation or position.
    std::string_view rest = text;
    const bool needs_space =
        consume(rest, " ") || consume(rest, "Generation:") || consume(rest, "Position:");
    out.write(fmt::format("!{}{}\n", needs_space ? " " : "", text));
  }
  const bool mentions_rule = std::ranges::any_of(info.comments, has_rule_word) ||
                             has_rule_word(info.name) || has_rule_word(info.author);
  if (world.rule() != Rule{} || world.grid() != Grid{} || mentions_rule)
    out.write(fmt::format("!Rule: {}\n", rule_with_suffix(world)));
  if (world.generation() != 0) out.write(fmt::format("!Generation: {}\n", world.generation()));
  if (world.grid() != Grid{}) out.write(fmt::format("!Position: {},{}\n", bounds.x, bounds.y));
}

}  // namespace

World shape(std::string_view picture, const Offset& offset) {
  Lines lines{text_source(picture), "picture", {}};
  Reading reading{lines, Rule{}, {}, {.is_board = true}};
  BoardBuilder rows{reading, /*usual_marks_only=*/true};
  while (lines.next()) {
    if (trim(lines.line()).starts_with('!')) {
      reading.take_comment(lines.line());
    } else {
      rows.add_characters(lines.line().substr(0, lines.line().find('!')));
    }
  }
  return rows.finish().world.moved(offset);
}

void write_plaintext(const World& world, Sink& out) {
  const Window bounds = world.bounds().value_or(Window{0, 0, 1, 1});
  if (bounds.width * bounds.height > limits::listed_cells) {
    throw Error(
        fmt::format("{}x{} cells are too many for plaintext; save it as RLE or macrocell "
                    "(.mc), or choose a window",
                    abbreviate(bounds.width.to_string()), abbreviate(bounds.height.to_string())));
  }
  write_comments(world, bounds, out);

  const std::uint64_t width = low_word(bounds.width);
  std::uint64_t next_x = 0;
  std::uint64_t next_y = 0;
  const auto finish_rows_before = [&](std::uint64_t y) {
    for (; next_y < y; ++next_y) {
      out.repeat('.', width - std::exchange(next_x, 0));
      out.put('\n');
    }
  };
  for_each_run(cells_of(world), bounds.x, bounds.y,
               [&](std::uint64_t x, std::uint64_t y, std::uint64_t length) {
                 finish_rows_before(y);
                 out.repeat('.', x - next_x);
                 out.repeat('O', length);
                 next_x = x + length;
               });
  finish_rows_before(low_word(bounds.height));
}

}  // namespace lifelab
