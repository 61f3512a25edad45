#include <bit>

#include <lifelab/rule_and_grid.hpp>

#include "format/codecs/codecs.hpp"
#include "format/detection/line_kinds.hpp"
#include "support/big_math.hpp"
#include "support/platform/compiler.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/tree/bands.hpp"

namespace lifelab {
namespace {

Cell read_corner(std::string_view text, const Reading& reading) {
  const auto words = words_of(text);
  if (words.empty()) return {};
  if (words.size() != 2) reading.lines.fail("#P takes a position, such as #P -3 5");
  return {reading.coordinate(words[0]), reading.coordinate(words[1])};
}

Cell cell_at(const Cell& corner, const Cell& offset, const Lines& lines) {
  Cell cell;
  if (add_overflows(corner.x, offset.x, cell.x) || add_overflows(corner.y, offset.y, cell.y)) {
    lines.fail("the cell lies beyond 64-bit coordinates");
  }
  return cell;
}

/// XLife skips the lines between `#B name` and `#E`, unless a `#I` includes them. Returns the
/// block's first line.
std::uint64_t skip_block(Lines& lines) {
  const std::uint64_t start = lines.number();
  while (trim(lines.line()) != "#E") {
    if (!lines.next()) lines.fail_at(start, "the block that #B starts has no #E");
  }
  return start;
}

void read_row(const Cell& corner, std::int64_t y, QuadtreeBuilder& builder,
              const Reading& reading) {
  std::string_view row = trim(reading.lines.line());
  if (row.find('0') != nowhere && row.find('.') != nowhere)
    reading.lines.fail("'0' together with '.' could be a live mark or a dead one; use . and *");
  for (std::int64_t x = 0; !row.empty(); ++x) {
    const std::string_view here = row;
    const Meaning meaning = consume_meaning(row);
    if (meaning == Meaning::blank || meaning == Meaning::unknown) {
      const std::string what = meaning == Meaning::blank ? "a space" : describe_character(here);
      reading.lines.fail(what + " has no meaning in a Life 1.05 block; use . and *", here.data());
    }
    if (meaning == Meaning::live) builder.add(cell_at(corner, {x, y}, reading.lines));
  }
}

/// Survival first, as the format specifies, if the rule can be spelled that way.
std::string rule_line(const Rule& rule) {
  if (rule == Rule{}) return "#N\n";
  const std::string text = rule.to_string();
  const std::size_t slash = text.find("/S");
  if (text.find_first_not_of("BS/012345678") != std::string::npos)
    return fmt::format("#R {}\n", text);
  return fmt::format("#R {}/{}\n", text.substr(slash + 2), text.substr(1, slash - 1));
}

void write_block(const Bitmap& rows, std::uint64_t x, std::uint64_t y, Sink& out) {
  const int left = std::countr_zero(any_bits(rows));
  int top = 0;
  int end = leaf_size;
  while (rows[top] == 0) ++top;
  while (rows[end - 1] == 0) --end;
  out.write(fmt::format("#P {} {}\n", static_cast<std::int64_t>(x + left),
                        static_cast<std::int64_t>(y + top)));
  for (int row = top; row < end; ++row) {
    Word cells = rows[row] >> left;
    do {
      out.put((cells & 1) != 0 ? '*' : '.');
    } while ((cells >>= 1) != 0);
    out.put('\n');
  }
}

}  // namespace

Pattern read_life105(Reading& reading) {
  QuadtreeBuilder builder;
  Cell corner;
  std::int64_t y = 0;
  std::ptrdiff_t indent = 0;
  std::uint64_t block = 0;
  while (reading.next_data_line(/*keep_sections=*/true)) {
    std::string_view line = trim(reading.lines.line());
    reading.allow_memory(builder);
    if (is_section_start(line)) {
      corner = read_corner(line.substr(2), reading);
      y = 0;
    } else if (line.starts_with("#B ")) {
      block = skip_block(reading.lines);
    } else if (line == "#E") {
      continue;
    } else if (line.find_first_of(" \t") != nowhere && is_integer(words_of(line)[0])) {
      builder.add(cell_at(corner, read_pair(reading), reading.lines));
    } else if (!line.empty()) {
      const auto spaces = line.data() - reading.lines.line().data();
      if (std::exchange(indent, spaces) != spaces && y > 0) {
        reading.lines.fail("the rows of a block are indented unevenly; draw dead cells with '.'");
      }
      read_row(corner, y++, builder, reading);
    }
  }
  const Quadtree cells = builder.finish();
  if (block != 0 && !cells.root) {
    reading.lines.fail_at(block,
                          "all the cells are in blocks, which only XLife's #I places; to "
                          "run one, remove its #B and #E lines");
  }
  if (block != 0) reading.lines.warn(block, "the blocks from #B to #E are left out, as in XLife");
  return reading.finish({cells});
}

void write_life105(const World& world, Sink& out) {
  check_cells_fit(cells_of(world));
  out.write("#Life 1.05\n");
  const Info& info = world.info();
  if (!info.name.empty()) out.write(fmt::format("#D Name: {}\n", printable(info.name)));
  if (!info.author.empty()) out.write(fmt::format("#D Author: {}\n", printable(info.author)));
  for (const std::string& comment : info.comments)
    out.write(fmt::format("#D {}\n", printable(comment)));
  out.write(world.grid() == Grid{} ? rule_line(world.rule())
                                   : fmt::format("#R {}\n", rule_with_suffix(world)));
  if (world.generation() != 0) out.write(fmt::format("#G {}\n", world.generation()));
  Bands bands{cells_of(world)};
  const std::uint64_t x = low_word(bands.origin().dx);
  const std::uint64_t y = low_word(bands.origin().dy);
  while (bands.next()) {
    for (const auto& [column, leaf] : bands.leaves()) {
      write_block(rows_of(leaf), x + column * leaf_size, y + bands.row() * leaf_size, out);
    }
  }
}

}  // namespace lifelab
