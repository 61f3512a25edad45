#include "format/csv.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "format/life106.hpp"
#include "format/line_kinds.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// `x y`, or decimals as NumPy prints them, whose points and zeros a picture would take for cells.
bool is_parted_by_spaces(std::string_view line) {
  auto words = words_of(line.substr(0, 200));
  if (line.size() > 200 && !words.empty()) words.pop_back();
  const auto is_decimal = [](std::string_view word) {
    return word.size() >= 2 && is_digit(word[0]) && word[1] == '.' &&
           word.find_first_of(".,;", 2) == nowhere;
  };
  if (words.size() == 2 && to_lower(words[0]) == "x" && to_lower(words[1]) == "y")
    return line.find('\t') == nowhere;
  return words.size() >= 2 && std::ranges::all_of(words, is_decimal);
}

/// A comma comes last, because beside another separator it may be a decimal comma.
char separator_of(std::string_view line) {
  if (is_parted_by_spaces(line)) return ' ';
  if (line.find(';') != nowhere) return ';';
  const bool has_tabs = trim(line).find('\t') != nowhere && line.find(",\t") == nowhere;
  return has_tabs || line.find(',') == nowhere ? '\t' : ',';
}

/// No field of a pattern has a separator or a quote inside it.
std::vector<std::string_view> fields_of(std::string_view line, char separator) {
  std::vector<std::string_view> fields = separator == ' ' ? words_of(line) : split(line, separator);
  for (std::string_view& field : fields) {
    field = trim(field);
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"') {
      field = trim(field.substr(1, field.size() - 2));
    }
  }
  return fields;
}

/// Spreadsheets and NumPy write whole numbers as `3.0` or `1.000e+00`.
std::string_view without_zero_fraction(std::string_view field) {
  std::string_view number = field;
  if (number.ends_with("e+00") || number.ends_with("E+00")) number.remove_suffix(4);
  const std::size_t point = std::min(number.find_first_of(".,"), number.size());
  const bool is_whole =
      is_integer(number.substr(0, point)) && number.find_first_not_of('0', point + 1) == nowhere;
  return is_whole ? number.substr(0, point) : field;
}

struct Columns {
  std::size_t x;
  std::size_t y;
  std::size_t count;
};

std::optional<Columns> columns_of(std::string_view header) {
  if (header.size() > 1000) return std::nullopt;
  const auto names = fields_of(header, separator_of(header));
  const auto column = [&](std::string_view wanted) {
    const auto is_wanted = [&](std::string_view name) { return to_lower(name) == wanted; };
    return static_cast<std::size_t>(std::ranges::find_if(names, is_wanted) - names.begin());
  };
  const Columns columns{column("x"), column("y"), names.size()};
  return std::max(columns.x, columns.y) < names.size() ? std::optional{columns} : std::nullopt;
}

/// Another column could say that a cell is dead, so only a nameless index or an id may stand there.
void check_other_columns(const Reading& reading, char separator) {
  for (const std::string_view name : fields_of(reading.lines.line(), separator)) {
    const std::string key = name_key(name);
    if (key != "x" && key != "y" && !key.empty() && key != "id" && key != "index" &&
        key != "unnamed0") {
      reading.lines.fail(fmt::format(
          "column {} has no meaning here; keep only x and y of the live cells", quote(name)));
    }
  }
}

Pattern read_pairs(Reading& reading, const Columns& columns, char separator) {
  check_other_columns(reading, separator);
  QuadtreeBuilder builder;
  while (reading.next_data_line()) {
    const auto fields = fields_of(reading.lines.line(), separator);
    const auto used =
        fields.rend() - std::find_if_not(fields.rbegin(), fields.rend(),
                                         [](std::string_view field) { return field.empty(); });
    if (used == 0) continue;
    if (std::cmp_greater(used, columns.count))
      reading.lines.fail("the row has more fields than the header");
    const auto coordinate = [&](std::size_t column, char name) {
      if (column >= fields.size() || fields[column].empty())
        reading.lines.fail(fmt::format("the row has no {}", name));
      const std::string_view field = fields[column];
      if (field.ends_with(".000") || field.ends_with(",000")) {
        reading.lines.fail(quote(field) + " could be thousands or a decimal; write plain digits",
                           field.data());
      }
      return read_coordinate(without_zero_fraction(field), reading);
    };
    reading.allow_memory(builder);
    builder.add({coordinate(columns.x, 'x'), coordinate(columns.y, 'y')});
  }
  return reading.finish(builder.finish());
}

Mark mark_of(std::string_view field) {
  field = without_zero_fraction(field);
  if (field.empty()) return Mark::blank;
  if (field.size() > 3 && to_lower(field) == "true") return Mark::live;
  if (field.size() > 3 && to_lower(field) == "false") return Mark::dead;
  const Mark mark = consume_mark(field);
  return field.empty() ? mark : Mark::unknown;
}

Pattern read_matrix(Reading& reading, char separator) {
  QuadtreeBuilder builder;
  Cell extent;
  std::int64_t y = 0;
  bool has_dead_marks = false;
  std::int64_t empty_rows = 0;  // of separators only: rows where dead cells are left empty
  do {
    if (reading.lines.line().find(separator) == nowhere && trim(reading.lines.line()).empty())
      continue;
    const auto fields = fields_of(reading.lines.line(), separator);
    if (std::ranges::all_of(fields, &std::string_view::empty)) {
      ++empty_rows;
      continue;
    }
    has_dead_marks = has_dead_marks || std::ranges::count(fields, Mark::dead, mark_of) != 0;
    y += has_dead_marks ? 0 : empty_rows;
    empty_rows = 0;
    reading.allow_memory(builder);
    for (std::int64_t x = 0; x < std::ssize(fields); ++x) {
      const Mark mark = mark_of(fields[x]);
      if (mark == Mark::unknown) {
        reading.lines.fail(
            quote(fields[x]) + " is neither 0 nor 1; coordinates need the header x,y",
            fields[x].data());
      }
      if (mark == Mark::live) builder.add({x, y});
      if (mark != Mark::blank) extent = {std::max(extent.x, x + 1), y + 1};
    }
    ++y;
  } while (reading.next_data_line());
  return reading.finish(builder.finish(), Window{0, 0, extent.x, extent.y});
}

}  // namespace

bool is_csv_header(std::string_view line) {
  return (line.size() == 5 && line.starts_with("sep=")) || columns_of(line).has_value();
}

bool is_csv_row(std::string_view line) {
  const auto fields = fields_of(line.substr(0, 1000), separator_of(line.substr(0, 1000)));
  int values = 0;
  int others = 0;
  for (const std::string_view field : fields) {
    const bool is_value =
        mark_of(field) != Mark::unknown || (is_integer(field) && !is_picture_row(field));
    if (!field.empty()) ++(is_value ? values : others);
  }
  return fields.size() > 1 && values >= others;
}

Pattern read_csv(Reading& reading) {
  Lines& lines = reading.lines;
  const auto is_filler = [&] {
    return lines.line().starts_with("sep=") || lines.line().find_first_not_of(",; \t") == nowhere;
  };
  // Look past a spreadsheet's empty rows for a header; a matrix keeps them.
  const std::uint64_t header = lines.look_ahead([&] {
    while (lines.next() && is_filler() && lines.bytes_ahead() < 1 << 16) {
    }
    return columns_of(lines.line()) ? lines.number() : 0;
  });
  while (lines.next() && (lines.number() < header || lines.line().starts_with("sep="))) {
  }
  const char separator = separator_of(lines.line());
  if (const auto columns = columns_of(lines.line()))
    return read_pairs(reading, *columns, separator);
  return read_matrix(reading, separator);
}

void write_csv(const World& world, Sink& out) { write_pairs(world, "x,y\n", ',', out); }

}  // namespace lifelab
