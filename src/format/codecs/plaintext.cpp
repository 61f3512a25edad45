#include "format/codecs/plaintext.hpp"

#include <algorithm>

#include <lifelab/picture.hpp>

#include "format/boards/board_builder.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/tree/bands.hpp"

namespace lifelab {

World shape(std::string_view picture, const Offset& offset) {
  Lines lines{text_source(picture), "picture", {}};
  Reading reading{lines};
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
  const Info& info = world.info();
  if (!info.name.empty()) out.write(fmt::format("!Name: {}\n", printable(info.name)));
  if (!info.author.empty()) out.write(fmt::format("!Author: {}\n", printable(info.author)));
  for (const std::string& comment : info.comments) {
    const std::string text = printable(comment);
    out.write(
        fmt::format("!{}{}\n", text.starts_with(' ') ? " " : "", text));  // a reader drops one
  }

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
