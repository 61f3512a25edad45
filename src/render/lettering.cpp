#include <fmt/core.h>

#include <lifelab/picture.hpp>

#include "render/encoders/font.hpp"
#include "support/limits.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/tree/builder.hpp"

namespace lifelab {
namespace {

void add_letter(std::string_view character, const Cell& corner, QuadtreeBuilder& cells) {
  if (!font::has(character)) {
    throw Error(fmt::format("the font has no {}; it has only Latin letters, digits and punctuation",
                            quote(character)));
  }
  Raster glyph{font::advance, font::height, ink::dead};
  font::draw(glyph, 0, 0, 1, character);
  for (int y = 0; y < glyph.height; ++y) {
    for (int x = 0; x < glyph.width; ++x) {
      if (glyph.row(y)[x] != ink::dead) cells.add({corner.x + x, corner.y + y});
    }
  }
}

}  // namespace

World lettering(std::string_view text) {
  if (text.size() > limits::lettering_bytes) {
    throw Error("the text is longer than the limit of " + describe_bytes(limits::lettering_bytes));
  }
  QuadtreeBuilder cells;
  Cell corner;
  for (const std::string_view line : split(text, '\n')) {
    const std::string shown = printable(line);
    for (const std::string_view character : font::characters_of(shown)) {
      poll_control(1);
      add_letter(character, corner, cells);
      corner.x += font::advance;
    }
    corner = {0, corner.y + font::height + 1};
  }
  return with_cells({}, cells.finish()).with_info({.name = abbreviate(text)});
}

}  // namespace lifelab
