#include "format/plaintext.hpp"

#include <algorithm>

#include <lifelab/picture.hpp>

#include "format/line_kinds.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/bands.hpp"

namespace lifelab {

void PictureBuilder::draw(Canvas& canvas, bool spaces_are_cells) {
  reading_.allow_memory(canvas.cells);
  std::string_view row = reading_.lines.line();
  row = row.substr(0, row.find('!'));
  row = row.substr(0, row.find_last_not_of(" \t") + 1);
  if (first_tab_ == 0 && row.find('\t') != std::string_view::npos)
    first_tab_ = reading_.lines.number();
  std::int64_t x = 0;
  Word word = 0;
  while (!row.empty()) {
    const std::string_view here = row;
    const Mark mark = consume_mark(row);
    if (mark == Mark::unknown) {
      reading_.lines.fail(describe_character(here) +
                              " is neither a live mark (O * @ X # 1) nor a dead one (. 0 - _)",
                          here.data());
    }
    if (mark == Mark::blank && !spaces_are_cells) continue;
    has_dead_marks_ |= mark == Mark::dead;
    if (!has_dead_marks_) signs_.set(static_cast<unsigned char>(here.front()));
    word |= Word{mark == Mark::live} << (x % 64);
    if (++x % 64 == 0) canvas.cells.add_word(x / 64 - 1, y_, std::exchange(word, 0));
  }
  canvas.cells.add_word(x / 64, y_, word);
  canvas.width = std::max(canvas.width, x);
  if (x != 0) height_ = y_ + 1;
}

void PictureBuilder::add_row() {
  draw(padded_, false);
  if (!has_dead_marks_) draw(spaced_, true);
  ++y_;
}

Pattern PictureBuilder::finish() {
  if (!has_dead_marks_ && first_tab_ != 0) {
    reading_.lines.fail_at(first_tab_,
                           "a tab could be any number of dead cells; draw them with '.'");
  }
  if (!has_dead_marks_ && !signs_[' '] && signs_.count() > 1) {
    reading_.lines.warn(0, "all the marks in the picture are live ones; draw dead cells with '.'");
  }
  Canvas& canvas = has_dead_marks_ ? padded_ : spaced_;
  return reading_.finish(canvas.cells.finish(), Window{0, 0, canvas.width, height_});
}

Pattern read_plaintext(Reading& reading, std::uint64_t blank_rows) {
  PictureBuilder picture{reading};
  picture.skip_rows(blank_rows);
  while (reading.next_data_line()) picture.add_row();
  return picture.finish();
}

World shape(std::string_view picture, const Offset& offset) {
  Lines lines{text_source(picture), "picture", {}};
  Reading reading{lines};
  PictureBuilder rows{reading};
  while (lines.next()) {
    if (trim(lines.line()).starts_with('!')) {
      reading.take_comment(lines.line());
    } else {
      rows.add_row();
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
