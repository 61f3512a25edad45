#include <algorithm>

#include "format/codecs/codecs.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/tree/bands.hpp"

namespace lifelab {
namespace {

std::string_view consume_field(std::string_view& line) {
  const auto is_gap = [](char c) { return is_blank(c) || c == ',' || c == ';'; };
  const std::string_view field{line.begin(), std::ranges::find_if(line, is_gap)};
  line = trim(line.substr(field.size()));
  if (!line.empty() && is_gap(line.front())) line = trim(line.substr(1));
  return field;
}

}  // namespace

Cell read_pair(const Reading& reading) {
  std::string_view line = trim(reading.lines.line());
  const std::int64_t x = reading.coordinate(consume_field(line));
  if (line.empty()) reading.lines.fail("the line has one number, and a cell needs two: x y");
  const std::int64_t y = reading.coordinate(consume_field(line));
  if (!line.empty() && !line.starts_with('#'))
    reading.lines.fail("the line has more than two numbers: x y", line.data());
  return {x, y};
}

Pattern read_life106(Reading& reading) {
  QuadtreeBuilder builder;
  while (reading.next_data_line()) {
    if (trim(reading.lines.line()).empty()) continue;
    reading.allow_memory(builder);
    builder.add(read_pair(reading));
  }
  return reading.finish({builder.finish()});
}

void write_pairs(const World& world, std::string_view header, char separator, Sink& out) {
  check_cells_fit(cells_of(world));
  out.write(header);
  for_each_run(cells_of(world), 0, 0, [&](std::uint64_t x, std::uint64_t y, std::uint64_t length) {
    for (std::uint64_t i = 0; i < length; ++i) {
      out.write_number(static_cast<std::int64_t>(x + i));
      out.put(separator);
      out.write_number(static_cast<std::int64_t>(y));
      out.put('\n');
    }
  });
}

}  // namespace lifelab
