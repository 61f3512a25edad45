#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "format/boards/board_builder.hpp"
#include "format/boards/boards.hpp"
#include "format/boards/marks.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

using RowFields = std::vector<std::string_view>;

/// The width and height, and optionally a cell count and a generation count.
constexpr std::size_t most_sizes = 4;

/// 3 for `3`, `V3`, `[3,]` or `C`.
std::optional<std::int64_t> label_number(std::string_view label) {
  if (label.size() == 1 && is_letter(label[0])) return to_lower(label[0]) - 'a' + 1;
  label = without_zero_fraction(label);
  label.remove_prefix(std::min(label.find_first_of("0123456789"), label.size()));
  const std::string_view number = consume_digits(label);
  if (label.find_first_not_of(",]:") != nowhere) return std::nullopt;
  return number.size() > 9 ? std::nullopt : parse_number<std::int64_t>(number);
}

/// Labels count up from 0 or 1. Returns that first number.
std::optional<std::int64_t> start_of_count(std::span<const std::string_view> labels) {
  const auto first = labels.empty() ? std::nullopt : label_number(labels[0]);
  if (!first || *first > 1) return std::nullopt;
  for (std::int64_t i = 1; i < std::ssize(labels); ++i) {
    if (label_number(labels[i]) != *first + i) return std::nullopt;
  }
  return first;
}

std::optional<std::int64_t> first_row_label(SampleLines rows, char separator) {
  RowFields labels;
  for (const SampleLine& row : rows) {
    const RowFields fields = fields_of(row.text, separator);
    if (std::ranges::all_of(fields, &std::string_view::empty)) continue;
    if (fields.size() < 2) return std::nullopt;
    labels.push_back(fields[0]);
  }
  return start_of_count(labels);
}

/// Whether the line has words such as `True`, `1.0` or `255`, each of which is one cell.
bool has_long_marks(std::string_view line) {
  RowFields words = fields_of(line.substr(0, 1000), ' ');
  if (line.size() > 1000 && !words.empty()) words.pop_back();
  const auto is_number = [](std::string_view word) {
    return parse_number<double>(word).has_value() && (is_digit(word[0]) || is_integer(word));
  };
  const auto is_long = [](std::string_view word) {
    return word.size() > 1 && word.find_first_not_of("01") != nowhere;
  };
  return words.size() >= 2 &&
         (std::ranges::any_of(words, is_word_mark) ||
          (std::ranges::all_of(words, is_number) && std::ranges::any_of(words, is_long)));
}

char separator_for(SampleLines rows) {
  const std::string_view first = rows.front().text;
  // The commas in R's labels, such as `[1,]`, are not separators.
  if (trim(first).starts_with('[')) return ' ';
  if (is_csv_row(first)) return separator_of(first);
  return std::ranges::any_of(rows, has_long_marks, &SampleLine::text) ? ' ' : '\0';
}

RowFields cells_in(std::string_view line, char separator) {
  if (separator != 0) return fields_of(line, separator);
  RowFields cells;
  while (!(line = trim(line)).empty()) cells.push_back(consume_mark(line));
  return cells;
}

/// How many of the first lines give sizes. `10` or `1 1 1` could equally be a row.
std::size_t count_size_lines(SampleLines sample) {
  std::size_t count = 0;
  for (std::size_t numbers = 0; count + 1 < sample.size(); ++count) {
    const std::size_t more = sizes_in(sample[count].text).size();
    numbers += more;
    if (more == 0 || numbers > most_sizes) break;
  }
  if (count == 0) return 0;

  const char separator = separator_for(sample.subspan(count));
  std::set<std::string_view> marks;
  std::size_t width = 0;
  for (const SampleLine& row : sample.subspan(count)) {
    const RowFields cells = cells_in(row.text, separator);
    marks.insert(cells.begin(), cells.end());
    width = std::max(width, cells.size());
  }
  if (marks.contains("0")) marks.insert("1");
  const auto has_only_marks = [&](const SampleLine& line) {
    return std::ranges::all_of(cells_in(line.text, separator),
                               [&](std::string_view cell) { return marks.contains(cell); });
  };
  // A line as wide as the board, and with its two marks, is a row after all.
  for (; count > 0; --count) {
    const RowFields cells = cells_in(sample[count - 1].text, separator);
    if (cells.size() != width) break;
    std::set<std::string_view> with_line = marks;
    with_line.insert(cells.begin(), cells.end());
    if (with_line.size() > (width > 2 ? std::max<std::size_t>(marks.size(), 2) : marks.size()))
      break;
    marks = with_line;
  }
  if (marks.contains("0") || marks.contains("1")) marks.insert({"0", "1"});
  if (!std::ranges::all_of(sample.first(count), has_only_marks)) return count;
  // They look like short rows, so they are sizes only if one is the board's width or height.
  for (const SampleLine& line : sample.first(count)) {
    for (const std::int64_t size : sizes_in(line.text)) {
      if (size > 1 && (std::cmp_equal(size, width) || std::cmp_equal(size, sample.size() - count)))
        return count;
    }
  }
  return 0;
}

/// `0123456789012…` above a picture numbers its columns.
bool is_ruler(std::string_view line) {
  line = trim(line);
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] != "0123456789"[i % 10]) return false;
  }
  return line.size() >= 3;
}

/// Numbers above a board should be its dimensions and optional counts. If they do not match, the
/// board may be truncated or flattened, or the numbers may be one of its rows.
void check_sizes(const BoardLayout& layout, const Window& board, bool has_even_rows,
                 const Reading& reading) {
  const auto& sizes = layout.sizes;
  if (sizes.empty()) return;
  // A picture may omit trailing dead cells in a row.
  const auto are_sides = [&](std::int64_t width, std::int64_t height) {
    return (has_even_rows ? board.width == width : board.width <= width) && board.height == height;
  };
  const bool fit = sizes.size() == 1
                       ? board.height > 1 || board.width <= sizes[0]
                       : are_sides(sizes[0], sizes[1]) || are_sides(sizes[1], sizes[0]);
  if (fit && !layout.has_numbers_like_row) return;
  reading.fail_unless_board(
      layout.size_line,
      fmt::format("the numbers before the board are not just its size, which is {} "
                  "wide and {} high; correct or remove them",
                  board.width, board.height));
}

bool looks_like_rows(std::string_view text) {
  return !trim(text).empty() && std::ranges::all_of(split(text, '!'), is_picture_row);
}

/// The separator, if all the lines are equally long rows of state numbers.
std::optional<char> separator_of_states(SampleLines rows, int states) {
  const char separator =
      separator_for(rows) != 0 || words_of(rows[0].text).size() == 1 ? separator_for(rows) : ' ';
  const std::size_t width = cells_in(rows[0].text, separator).size();
  const auto is_row = [&](const SampleLine& row) {
    const RowFields cells = cells_in(row.text, separator);
    return cells.size() == width && are_states(cells, states);
  };
  return states > 2 && std::ranges::all_of(rows, is_row) ? std::optional{separator} : std::nullopt;
}

std::optional<BoardLayout> layout_under_labels(SampleLines sample) {
  if (sample.size() < 2) return std::nullopt;
  const SampleLines rows = sample.subspan(1);
  const char separator = separator_for(rows) != 0 ? separator_for(rows) : ' ';
  RowFields heading = fields_of(sample[0].text, separator);
  std::size_t width = fields_of(rows[0].text, separator).size();
  for (; width > 0 && !heading.empty() && heading.back().empty(); --width) heading.pop_back();
  if (heading.size() < 2) return std::nullopt;
  // `0,1` could be a row, but `0,1,2` and `V1,V2` cannot.
  const bool cannot_be_row =
      label_number(heading.back()) > 1 || !is_integer(without_zero_fraction(heading.back()));
  // `1 2` is far more often the first cell of a list.
  const bool is_pair = heading.size() == 2 && std::ranges::all_of(heading, is_integer);
  if (heading.size() == width && start_of_count(heading) && cannot_be_row && !is_pair)
    return BoardLayout{.heading_lines = 1, .separator = separator};

  // The column of row labels is headed by a blank or a name.
  const bool has_gap = heading[0].empty() ||
                       sample[0].text.find_first_not_of(' ') > rows[0].text.find_first_not_of(' ');
  const auto first_label = first_row_label(rows, separator);
  if (!first_label || width < 3 || heading.size() + 1 < width || heading.size() > width ||
      !(has_gap || cannot_be_row) || !start_of_count(std::span{heading}.last(width - 1))) {
    return std::nullopt;
  }
  return BoardLayout{.heading_lines = 1, .separator = separator, .first_label = first_label};
}

void read_table(Reading& reading, const BoardLayout& layout, BoardBuilder& board) {
  std::optional<std::int64_t> label = layout.first_label;
  std::int64_t empty_rows = 0;
  while (reading.next_data_line()) {
    const std::string_view line = reading.lines.line();
    if (trim(line).empty() && (layout.separator == ' ' || line.find(layout.separator) == nowhere))
      continue;
    const RowFields fields = fields_of(line, layout.separator);
    if (std::ranges::all_of(fields, &std::string_view::empty)) {
      ++empty_rows;
      continue;
    }
    // A line of separators is a dead row if dead cells are left empty, and otherwise a gap.
    const auto is_dead = [](std::string_view field) {
      return weight_of(without_zero_fraction(field)) <= Weight::hollow;
    };
    if (empty_rows != 0 && !board.has_dead_mark() && std::ranges::none_of(fields, is_dead))
      board.skip_rows(empty_rows);
    empty_rows = 0;
    if (label && label_number(fields[0]) != (*label)++) {
      reading.lines.fail(fmt::format(
          "the row should have the label {}; print the whole board in one piece", *label - 1));
    }
    const auto cells = std::span{fields}.subspan(label ? 1 : 0);
    if (label && cells.size() == 1 && !is_word_mark(cells[0])) {
      board.add_characters(cells[0]);
    } else {
      board.add_fields(cells);
    }
  }
}

}  // namespace

std::vector<std::int64_t> sizes_in(std::string_view line) {
  constexpr std::size_t most_digits = 7;
  std::vector<std::int64_t> sizes;
  line = trim(line);
  if (line.size() > 2 && std::ranges::count(line, ',') == 1 &&
      ((line.front() == '(' && line.back() == ')') ||
       (line.front() == '[' && line.back() == ']'))) {
    line = trim(line.substr(1, line.size() - 2));  // as NumPy prints an array's shape
  }
  while (!line.empty()) {
    if (line.size() > 1 && is_letter(line[0]) && trim(line.substr(1)).find_first_of("=:") == 0)
      line = trim(trim(line.substr(1)).substr(1));
    const std::string_view number = consume_digits(line);
    // A dimension is never 0, but the generation after the two dimensions can be.
    const bool is_generation = number == "0" && sizes.size() >= 2 && sizes[0] > 1 && sizes[1] > 1;
    if (number.empty() || (number[0] == '0' && !is_generation) || number.size() > most_digits ||
        sizes.size() == most_sizes) {
      return {};
    }
    sizes.push_back(parse_number<std::int64_t>(number).value_or(0));
    line.remove_prefix(std::min(line.find_first_not_of(" \t,;"), line.size()));
    std::string_view rest = line;
    if ((consume(rest, "x") || consume(rest, "×") || consume(rest, "*")) && !trim(rest).empty())
      line = trim(rest);
  }
  return sizes;
}

std::optional<BoardLayout> labelled_layout(SampleLines sample, const Reading& reading) {
  auto layout = reading.read_as.is_pairs ? std::nullopt : layout_under_labels(sample);
  if (!layout || !separator_of_states(sample, reading.states())) return layout;
  reading.fail_unless_board(sample[0].number,
                            "the line could be labels or a row of states; remove labels");
  return std::nullopt;
}

BoardLayout plain_layout(SampleLines sample, const Reading& reading) {
  if (const auto separator = separator_of_states(sample, reading.states()))
    return {.separator = *separator};
  const std::size_t count = count_size_lines(sample);
  const bool has_ruler = count + 1 < sample.size() && is_ruler(sample[count].text);
  const SampleLines rows = sample.subspan(count + (has_ruler ? 1 : 0));
  BoardLayout layout{.heading_lines = has_ruler ? 1U : 0U, .separator = separator_for(rows)};
  if (const auto labelled = labelled_layout(rows, reading)) {
    layout = *labelled;
  } else if (const auto of_states = separator_of_states(rows, reading.states())) {
    layout.separator = *of_states;
  } else if (const char separator = layout.separator != 0 ? layout.separator : ' ';
             rows.size() >= 3 && (layout.first_label = first_row_label(rows, separator))) {
    layout.separator = separator;
  }
  layout.heading_lines += count;
  layout.size_line = sample[0].number;
  for (const SampleLine& line : sample.first(count)) {
    // After the two dimensions, a line of zeros and ones could be a short row.
    layout.has_numbers_like_row |=
        layout.sizes.size() >= 2 && line.text.find_first_not_of("01 \t,;") == nowhere;
    for (const std::int64_t size : sizes_in(line.text)) layout.sizes.push_back(size);
  }
  return layout;
}

Pattern read_board(Reading& reading, const BoardLayout& layout) {
  BoardBuilder board{reading};
  if (layout.separator != 0) {
    read_table(reading, layout, board);
  } else {
    board.skip_rows(layout.blank_rows);
    while (reading.next_data_line()) {
      const std::string_view row = reading.lines.line();
      const std::size_t comment = row.find('!');
      if (comment != nowhere && looks_like_rows(row.substr(comment + 1))) {
        reading.lines.fail(
            "'!' starts a comment, so it cannot be a mark or end a row; give each row a line",
            &row[comment]);
      }
      board.add_characters(row.substr(0, comment));
    }
  }
  Pattern pattern = board.finish();
  check_sizes(layout, pattern.frame.value_or(Window{}), board.has_even_rows(), reading);
  return pattern;
}

}  // namespace lifelab
