
#include <algorithm>

#include <fmt/core.h>

#include "format/boards/board_builder.hpp"
#include "format/boards/marks.hpp"
#include "format/codecs/codecs.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

struct OtherColumn {
  std::size_t index;
  std::string name;
};

/// The unrecognized columns, not counting a row index.
std::vector<OtherColumn> other_columns(std::span<const std::string_view> names,
                                       const PairColumns& columns) {
  std::vector<OtherColumn> others;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string key = name_key(names[i]);
    if (i != columns.x && i != columns.y && i != columns.state && !key.empty() && key != "id" &&
        key != "index" && key != "unnamed0") {
      others.push_back({i, std::string{names[i]}});
    }
  }
  return others;
}

std::int64_t coordinate_in(std::string_view field, char name, const Reading& reading) {
  if (field.empty()) reading.lines.fail(fmt::format("the row has no {}", name));
  if (field.ends_with(".000") || field.ends_with(",000")) {
    reading.lines.fail(quote(field) + " could be thousands or a decimal; write plain digits",
                       field.data());
  }
  return reading.coordinate(without_zero_fraction(field));
}

}  // namespace

std::optional<PairColumns> pair_columns(std::span<const std::string_view> names) {
  const auto find =
      [&](std::initializer_list<std::string_view> wanted) -> std::optional<std::size_t> {
    for (const std::string_view name : wanted) {
      const auto found =
          std::ranges::find_if(names, [&](auto other) { return to_lower(other) == name; });
      if (found != names.end()) return found - names.begin();
    }
    return std::nullopt;
  };
  const auto x = find({"x", "column", "col"});
  const auto y = find({"y", "row"});
  if (!x || !y) return std::nullopt;
  return PairColumns{*x, *y, find({"alive", "is_alive", "live", "state", "status", "value"})};
}

bool is_csv_header(std::string_view line) {
  if (line.size() > 1000) return false;
  const char separator = separator_of(line);
  const auto names = fields_of(line, separator);
  const auto columns = pair_columns(names);
  // A sentence can have an x and a y among its words.
  return columns && (separator != ' ' || other_columns(names, *columns).empty());
}

Pattern read_csv(Reading& reading) {
  Lines& lines = reading.lines;
  lines.next();
  const std::uint64_t header = lines.number();
  const char separator = separator_of(lines.line());
  const auto names = fields_of(lines.line(), separator);
  const std::size_t count = names.size();
  const PairColumns columns = pair_columns(names).value();
  const std::vector<OtherColumn> others = other_columns(names, columns);
  ListedCells cells{reading};
  for (std::int64_t row = 0; reading.next_data_line();) {
    auto fields = fields_of(lines.line(), separator);
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    if (fields.empty()) continue;
    // pandas and R print each row's number in an unnamed column.
    if (separator == ' ' && fields.size() == count + 1 &&
        (fields[0] == std::to_string(row) || fields[0] == std::to_string(row + 1))) {
      fields.erase(fields.begin());
    }
    ++row;
    if (fields.size() > count) lines.fail("the row has more fields than the header");
    fields.resize(count);
    for (const auto& [index, name] : others) {
      const std::string_view value = without_zero_fraction(fields[index]);
      if (value == "0" || (is_word_mark(value) && weight_of(value) == Weight::dead)) {
        lines.fail(fmt::format(
            "column {} could say that this cell is dead; name it 'alive' if so, or remove it",
            quote(name)));
      }
    }
    const Cell cell{coordinate_in(fields[columns.x], 'x', reading),
                    coordinate_in(fields[columns.y], 'y', reading)};
    cells.add(cell, columns.state ? fields[*columns.state] : "1");
  }
  for (const OtherColumn& other : others)
    lines.warn(header, fmt::format("column {} is ignored", quote(other.name)));
  return cells.finish();
}

}  // namespace lifelab
