#include "format/codecs/pbm.hpp"

#include <algorithm>

#include <lifelab/rule_and_grid.hpp>

#include "format/codecs/codecs.hpp"
#include "format/detection/line_kinds.hpp"
#include "support/limits.hpp"
#include "support/platform/compiler.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/tree/bands.hpp"

namespace lifelab {
namespace {

bool is_space(char c) { return is_blank(c) || c == '\n' || c == '\r'; }

/// PBM has the leftmost pixel in the highest bit of each byte. This is its own inverse.
Word mirror_bytes(Word word) { return reversed_bytes(reversed(word)); }

/// Peeks at the next byte that is neither space nor comment; 0 at the end.
char peek_token(Reading& reading) {
  Lines& lines = reading.lines;
  for (std::string_view next; !(next = lines.peek(1)).empty();) {
    if (next[0] == '#') {
      lines.next();
      reading.take_comment(lines.line());
    } else if (is_space(next[0])) {
      lines.skip(1);
    } else {
      return next[0];
    }
  }
  return 0;
}

std::int64_t read_side(Reading& reading) {
  peek_token(reading);
  std::string_view text = reading.lines.peek(20);
  const std::string_view digits = consume_digits(text);
  const auto side = parse_number<std::int64_t>(digits);
  if (!side || *side > limits::bitmap_cells)
    reading.lines.fail_at(0, "the PBM header has no valid width and height");
  reading.lines.skip(digits.size());
  return *side;
}

/// Reads up to 64 pixels; false if the file ends first.
bool read_binary(Lines& lines, int count, Word& cells) {
  const std::size_t size = (count + 7) / 8;
  const std::string_view bytes = lines.peek(size);
  if (bytes.size() < size) return false;
  cells = cells_of_pixels(bytes) & low_bits(count);
  lines.skip(size);
  return true;
}

bool read_plain(Reading& reading, int count, Word& cells) {
  for (int i = 0; i < count; ++i) {
    const char pixel = peek_token(reading);
    if (pixel == 0) return false;
    if (pixel != '0' && pixel != '1') {
      reading.lines.fail_at(
          0, describe_character(reading.lines.peek(4)) + " is not a pixel; pixels must be 0 or 1");
    }
    cells |= Word{pixel == '1'} << i;
    reading.lines.skip(1);
  }
  return true;
}

void check_the_rest(Reading& reading, const Cell& size, bool is_binary) {
  const char next = peek_token(reading);
  if (next == 0 && reading.lines.peek(1).empty()) return;
  const std::string_view start = reading.lines.peek(2);
  if (start != "P1" && start != "P4") {
    if (!is_binary && !is_digit(next))
      return reading.lines.warn(0, "the text after the image is ignored");
    reading.lines.fail_at(
        0, fmt::format("there are more pixels than the header's {}x{}", size.x, size.y));
  }
  reading.lines.warn(0, "a second image follows; only the first is read");
}

/// Reads from the `P` to the first pixel.
Cell read_size(Reading& reading) {
  reading.lines.skip(reading.lines.peek(2).size());
  const Cell size{read_side(reading), read_side(reading)};
  reading.lines.skip(reading.lines.peek(1).size());
  if (reading.provenance >= Provenance::lifelab) reading.side_text.forget_script();
  return size;
}

[[noreturn]] void fail_as_truncated(const Lines& lines, std::int64_t whole_rows, const Cell& size) {
  lines.fail_at(0, fmt::format("the image ends in row {} of {}; the file was cut short",
                               whole_rows + 1, size.y));
}

Window area_to_write(const World& world) {
  const auto fits = [](const Window& area) {
    return (area.width + 7) / 8 * 8 * area.height <= limits::bitmap_cells;
  };
  // A few cells on a huge grid would make a file of gigabytes of white.
  const auto grid = world.grid().window();
  if (grid && fits(*grid) && grid->width * grid->height <= (world.population() << 12) + (1 << 28))
    return *grid;
  Window bounds = world.bounds().value_or(Window{0, 0, 1, 1});
  if (fits(bounds)) return bounds;
  throw Error(fmt::format(
      "{}x{} cells are too many for PBM; save it as macrocell (.mc), or choose a window",
      abbreviate(bounds.width.to_string()), abbreviate(bounds.height.to_string())));
}

}  // namespace

Pattern read_pbm(Reading& reading) {
  Lines& lines = reading.lines;
  const bool is_binary = lines.peek(2) == "P4";
  const Cell size = read_size(reading);
  QuadtreeBuilder builder;
  for (std::int64_t y = 0; y < size.y && size.x > 0; ++y) {
    for (std::int64_t x = 0; x < size.x; x += 64) {
      const auto count = static_cast<int>(std::min<std::int64_t>(size.x - x, 64));
      Word cells = 0;
      if (!(is_binary ? read_binary(lines, count, cells) : read_plain(reading, count, cells))) {
        fail_as_truncated(lines, y, size);
      }
      reading.allow_memory(builder);
      builder.add_word(x / 64, y, cells);
    }
  }
  check_the_rest(reading, size, is_binary);
  const StateTree cells{builder.finish()};
  Pattern pattern = reading.finish(cells, Window{0, 0, size.x, size.y});
  reading.check_seal(pattern, cells);
  return pattern;
}

std::optional<PbmHeader> read_pbm_header(const std::filesystem::path& path,
                                         const WarningHandler& on_warning,
                                         const std::optional<Rule>& rule) {
  std::error_code error;
  const std::uint64_t file_size = std::filesystem::file_size(path, error);
  if (error || !file_source(path)().starts_with("P4")) return std::nullopt;
  Lines lines{file_source(path), path_text(path), on_warning};
  Reading reading{lines, rule};
  const Cell size = read_size(reading);
  const BigInt end = BigInt{pbm_row_bytes(size.x)} * size.y + lines.offset();
  if (end > file_size) {
    fail_as_truncated(
        lines, static_cast<std::int64_t>((file_size - lines.offset()) / pbm_row_bytes(size.x)),
        size);
  }
  if (end < file_size) return std::nullopt;
  return PbmHeader{reading.finish({}, Window{0, 0, size.x, size.y}), lines.offset()};
}

Word cells_of_pixels(std::string_view bytes) {
  Word pixels = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    pixels |= Word{static_cast<unsigned char>(bytes[i])} << 8 * i;
  return mirror_bytes(pixels);
}

void write_pbm_header(const World& setting, const Window& area, Sink& out) {
  out.write("P4\n");
  write_position(area.x, area.y, setting.generation(), out);
  out.write(fmt::format("#R {}\n", rule_with_suffix(setting)));
  write_info(setting.info(), out);
  out.write(fmt::format("{} {}\n", area.width, area.height));
}

void write_pixels(std::span<const Word> row, std::uint64_t width, Sink& out) {
  const std::uint64_t row_bytes = pbm_row_bytes(width);
  for (std::uint64_t byte = 0; byte < row_bytes; byte += 8) {
    const Word pixels = mirror_bytes(row[byte / 8]);
    for (std::uint64_t i = 0; i < std::min<std::uint64_t>(row_bytes - byte, 8); ++i) {
      out.put(static_cast<char>(pixels >> 8 * i));
    }
  }
}

void write_pbm(const World& world, Sink& out) {
  const Window area = area_to_write(world);
  write_pbm_header(world, area, out);
  const std::uint64_t row_bytes = pbm_row_bytes(low_word(area.width));
  std::uint64_t next_y = 0;
  for_each_row(cells_of(world), area, [&](std::uint64_t y, std::span<const Word> row) {
    out.repeat('\0', (y - next_y) * row_bytes);
    next_y = y + 1;
    write_pixels(row, low_word(area.width), out);
  });
  out.repeat('\0', (low_word(area.height) - next_y) * row_bytes);
}

}  // namespace lifelab
