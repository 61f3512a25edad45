
#include <algorithm>
#include <set>

#include "format/boards/board_builder.hpp"
#include "format/boards/boards.hpp"
#include "format/codecs/codecs.hpp"
#include "format/detection/line_kinds.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

bool is_opening(char c) { return c == '[' || c == '{' || c == '('; }
bool is_closing(char c) { return c == ']' || c == '}' || c == ')'; }
bool is_quote(char c) { return c == '"' || c == '\''; }

struct ListItem {
  std::string text;
  std::string key;  // `x` in `"x": 1` or `x=1`
  bool is_quoted = false;
};

/// Builds cells from the innermost lists, each of which is a row of marks or an (x, y) pair.
class ListCells {
 public:
  explicit ListCells(Reading& reading) : reading_(reading), board_(reading), pairs_(reading) {}

  void add(const std::vector<ListItem>& items, bool is_tuple) {
    const auto is_number = [](const ListItem& item) {
      return is_integer(without_zero_fraction(item.text)) && !item.is_quoted;
    };
    const auto is_drawn_row = [](const ListItem& item) {
      return item.is_quoted && character_length(item.text) < item.text.size() &&
             !is_word_mark(item.text);
    };
    if (!items[0].key.empty()) return add_named(items);
    if (rows_ == 0 && items.size() == 2 && std::ranges::all_of(items, is_number) &&
        !reading_.read_as.is_board) {
      are_tuples_ = is_tuple;
      return add_pair({coordinate(items[0]), coordinate(items[1])});
    }
    if (reading_.read_as.is_pairs) reading_.lines.fail("the list is not a pair of numbers");
    draw_pairs_as_rows();
    if (std::ranges::any_of(items, is_drawn_row)) {
      for (const ListItem& item : items) board_.add_characters(item.text);
      rows_ += items.size();
      return;
    }
    if (items.size() == 1)
      reading_.lines.fail("a list of one item is neither a row nor an x, y pair");
    std::vector<std::string_view> fields;
    for (const ListItem& item : items) fields.push_back(trim(item.text));
    board_.add_fields(fields);
    ++rows_;
  }

  void skip_row() {
    if (are_pairs_) return;
    draw_pairs_as_rows();
    board_.skip_rows(1);
  }

  Pattern finish(bool is_nested) {
    if (rows_ == 1 && !is_nested)
      reading_.lines.fail_at(0, "the list is flat, so its width is unknown; give each row a list");
    if (rows_ == 0 && !are_pairs_) {
      if (small_pairs_.empty()) reading_.lines.fail_at(0, "the list has no rows and no cells");
      // Only rows can repeat.
      const bool repeat =
          std::set<Cell>{small_pairs_.begin(), small_pairs_.end()}.size() < small_pairs_.size();
      are_pairs_ = reading_.read_as.is_pairs || !repeat;
      if (!repeat && !are_tuples_ && !reading_.read_as.is_pairs)
        fail_as_pairs_or_rows(reading_.lines, 0);
    }
    if (are_pairs_) return pairs_.finish();
    draw_pairs_as_rows();
    return board_.finish();
  }

 private:
  [[nodiscard]] std::int64_t coordinate(const ListItem& item) const {
    return reading_.coordinate(without_zero_fraction(item.text));
  }

  void add_pair(const Cell& cell) {
    are_pairs_ |= std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= reading_.states();
    if (!are_pairs_) small_pairs_.push_back(cell);
    pairs_.add(cell);
  }

  /// `{"x": 1, "y": 0}`
  void add_named(const std::vector<ListItem>& items) {
    std::vector<std::string_view> keys;
    for (const ListItem& item : items) keys.push_back(item.key);
    const auto columns = pair_columns(keys);
    if (!columns || rows_ != 0 || items.size() != (columns->state ? 3 : 2))
      reading_.lines.fail("a cell with named fields needs x and y, and optionally a state");
    are_pairs_ = true;
    pairs_.add({coordinate(items[columns->x]), coordinate(items[columns->y])},
               columns->state ? items[*columns->state].text : "1");
  }

  void draw_pairs_as_rows() {
    if (are_pairs_) reading_.lines.fail("the lists before this one are x, y pairs, and it is not");
    for (const auto& [left, right] : std::exchange(small_pairs_, {})) {
      board_.add_fields(
          std::array<std::string_view, 2>{std::to_string(left), std::to_string(right)});
      ++rows_;
    }
  }

  Reading& reading_;
  BoardBuilder board_;
  std::size_t rows_ = 0;
  ListedCells pairs_;
  std::vector<Cell>
      small_pairs_;  // pairs of valid states, which could be the rows of a narrow board
  bool are_pairs_ = false;
  bool are_tuples_ = false;
};

/// Finds the innermost lists, whatever the language's brackets and however the lines are broken.
class ListParser {
 public:
  explicit ListParser(Reading& reading) : reading_(reading), cells_(reading) {}

  /// Parses a piece of the current line.
  void parse(std::string_view text) {
    while (!(text = trim(text)).empty()) {
      const char c = text.front();
      // `#` is a mark in `[# . .]`.
      const bool is_comment = c == '#' && !(is_innermost_ && text.find_last_of("]})") != nowhere);
      if (is_comment || text.starts_with("//")) break;
      if (is_opening(c)) {
        open(c);
      } else if (is_closing(c)) {
        close();
      } else if (c == ';') {
        end_items();  // MATLAB's end of a row
      } else if (c != ',') {
        take_item(text);
        continue;
      }
      text.remove_prefix(1);
    }
    // A list without inner ones has a row on each line.
    if (brackets_.size() == 1 && is_innermost_ && !items_.empty() && items_[0].key.empty() &&
        !items_[0].is_quoted) {
      end_items();
    }
  }

  [[nodiscard]] bool is_open() const { return !brackets_.empty(); }

  Pattern finish() {
    if (is_open()) reading_.lines.fail("a bracket is still open; the file was cut short");
    return cells_.finish(is_nested_);
  }

 private:
  struct Bracket {
    char sign;
    std::string key;
  };

  void open(char sign) {
    constexpr std::size_t deepest = 100;
    if (brackets_.size() == deepest) reading_.lines.fail("the lists are nested too deeply");
    is_innermost_ = false;
    end_items();
    brackets_.push_back({sign, std::exchange(key_, {})});
    is_innermost_ = true;
    is_empty_ = true;
  }

  void close() {
    if (!is_open()) reading_.lines.fail("a bracket closes that was never opened");
    if (is_innermost_ && is_empty_ && brackets_.size() == row_depth_ && !has_ended_)
      cells_.skip_row();
    end_items();
    brackets_.pop_back();
    is_innermost_ = false;
    has_ended_ |= brackets_.size() + 1 < row_depth_;
  }

  void take_item(std::string_view& text) {
    ListItem item{.text = {}, .key = {}, .is_quoted = is_quote(text.front())};
    const std::size_t end =
        item.is_quoted ? text.find(text.front(), 1) : text.find_first_of(" \t,;:=[]{}()", 1);
    if (item.is_quoted && end == nowhere)
      reading_.lines.fail("the quote is not closed", text.data());
    item.text = item.is_quoted ? text.substr(1, end - 1) : text.substr(0, end);
    text.remove_prefix(item.is_quoted ? end + 1 : std::min(end, text.size()));
    // NumPy 2 prints a number as `np.int64(3)`.
    if (const std::size_t close = text.find(')');
        item.text.starts_with("np.") && text.starts_with('(') && close != nowhere &&
        is_integer(without_zero_fraction(text.substr(1, close - 1)))) {
      item.text = text.substr(1, close - 1);
      text.remove_prefix(close + 1);
    }
    // Names as in `array(` or `new Point(` say nothing about the cells.
    const bool is_name =
        !item.is_quoted && is_letter(item.text[0]) && (text.starts_with('(') || item.text == "new");
    text = trim(text);
    if (consume(text, ":") || consume(text, "=")) {
      key_ = item.text;
    } else if (!is_name) {
      item.key = std::exchange(key_, {});
      items_.push_back(std::move(item));
      is_empty_ = false;
    }
  }

  void end_items() {
    const std::vector<ListItem> items = std::exchange(items_, {});
    if (items.empty()) return;
    if (!is_innermost_) {
      for (const ListItem& item : items) take_setting(item);
    } else if (!is_about_size(brackets_.back().key)) {
      take_row(items);
    }
  }

  void take_row(const std::vector<ListItem>& items) {
    if (has_ended_) {
      if (!std::exchange(has_warned_, true)) reading_.warn_about_second_pattern();
      return;
    }
    const bool is_named = !brackets_.back().key.empty();
    if (row_depth_ != 0 && (row_depth_ != brackets_.size() || is_named || is_row_named_))
      reading_.lines.fail(
          "this list is not at the same level as the previous one; keep only the list of rows or "
          "cells");
    row_depth_ = brackets_.size();
    is_row_named_ = is_named;
    // The parentheses in `array([0, 1, 0])` do not start a list of rows.
    is_nested_ = !is_named && row_depth_ > 1 && brackets_[row_depth_ - 2].sign != '(';
    cells_.add(items, brackets_.back().sign == '(');
  }

  static bool is_about_size(std::string_view key) {
    constexpr std::array keys{"width", "height", "rows", "cols", "columns", "size", "shape"};
    return std::ranges::count(keys, name_key(key)) != 0;
  }

  /// Handles a value outside the lists, such as `dtype=int8` or `"rule": "B36/S23"`.
  void take_setting(const ListItem& item) {
    const std::string key = name_key(item.key);
    if (item.text == "...")
      reading_.lines.fail("'...' means that cells were left out; print the whole board");
    if (key.empty()) reading_.lines.fail(quote(item.text) + " is outside the rows of the list");
    if (key == "rule") {
      reading_.take_rule(item.text);
    } else if (key == "name") {
      reading_.take_comment("#N " + item.text);
    } else if (key != "dtype" && !is_about_size(key)) {
      reading_.take_side_text(item.text);
      reading_.lines.warn(reading_.lines.number(), quote(item.key) + " is ignored");
    }
  }

  Reading& reading_;
  ListCells cells_;
  std::vector<Bracket> brackets_;
  std::vector<ListItem> items_;  // since the last bracket
  std::string key_;              // waiting for its value
  bool is_innermost_ = false;    // the last bracket was an opening one
  bool is_empty_ = false;        // and no item has followed it
  std::size_t row_depth_ = 0;
  bool is_row_named_ = false;
  bool is_nested_ = false;
  bool has_ended_ = false;  // the list of rows has closed
  bool has_warned_ = false;
};

}  // namespace

std::optional<std::string_view> list_in(std::string_view line) {
  constexpr std::size_t longest_lead = 200;
  line = trim(line);
  const std::size_t equals = line.substr(0, longest_lead).find('=');
  const auto name_length = [&] {
    const auto is_in_name = [](char c) {
      return is_letter(c) || is_digit(c) || c == '_' || c == '.';
    };
    return line.empty() || !is_letter(line[0])
               ? 0
               : std::ranges::find_if_not(line, is_in_name) - line.begin();
  };
  // The brackets in `int board[3][3] =` are not a list, and the `=` in `array([…], dtype=int)` does
  // not end a prefix.
  if (equals != nowhere && line.substr(0, equals).find_first_of("({,") == nowhere)
    line = trim(line.substr(equals + 1));
  if (consume(line, "new ")) line.remove_prefix(std::min(line.find('{'), line.size()));
  line.remove_prefix(name_length());
  const std::string_view list = line;
  if (list.empty() || !is_opening(list[0])) return std::nullopt;
  // R labels its rows and columns `[1,]` and `[,1]`.
  if (line.starts_with("[,") || line.starts_with("[1,]")) return std::nullopt;
  // Words in brackets are prose, unless they are marks or names of something.
  while (!line.empty() && (is_opening(line[0]) || is_blank(line[0]))) line.remove_prefix(1);
  const std::string_view word = line.substr(0, name_length());
  const bool is_item = word.size() <= 1 || is_word_mark(word) || word == "new" ||
                       (list.starts_with("[[") && line.substr(word.size()).starts_with(',')) ||
                       line.substr(word.size()).find_first_of("(=:") == 0;
  return is_item ? std::optional{list} : std::nullopt;
}

Pattern read_list(Reading& reading) {
  Lines& lines = reading.lines;
  ListParser parser{reading};
  lines.next();
  parser.parse(list_in(lines.line()).value_or(""));
  while (lines.next()) {
    const std::string_view line = trim(lines.line());
    if (line.empty()) continue;
    if (parser.is_open() || is_opening(line[0])) {
      parser.parse(line);
    } else if (is_comment(line)) {
      reading.take_comment(line);
    } else {
      if (list_in(line)) {
        reading.warn_about_second_pattern();
      } else if (!is_fence(line)) {
        lines.warn(lines.number(), "the text after the pattern is ignored");
      }
      reading.take_side_text(line);
      reading.skip_the_rest();
    }
  }
  return parser.finish();
}

}  // namespace lifelab
