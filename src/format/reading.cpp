#include "format/reading.hpp"

#include <algorithm>
#include <array>

#include "format/boards/fields.hpp"
#include "format/codecs/apgcode.hpp"
#include "format/codecs/comments.hpp"
#include "format/detection/line_kinds.hpp"
#include "format/golly_rules.hpp"
#include "format/seal.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

/// Finds the file for the rule `name` in `files`; empty if there is none.
std::string_view rule_file_for(std::string_view name, std::string_view files) {
  while (!files.empty()) {
    const std::string_view file =
        files.substr(0, std::min(files.find("\n@RULE"), files.size() - 1) + 1);
    const auto words = words_of(file.substr(0, file.find('\n')));
    if (words.size() > 1 && to_lower(words[1]) == to_lower(name)) return file;
    files.remove_prefix(file.size());
  }
  return {};
}

/// The first space is part of the comment's tag. Further spaces are the author's indentation.
std::string_view after_tag(std::string_view text) {
  return text.substr(!text.empty() && is_blank(text.front()) ? 1 : 0);
}

/// A line that starts like cell data is malformed data, not text.
bool is_text_after_cells(std::string_view line) {
  return std::ranges::any_of(line, is_letter) && !is_comment(line) && is_prose(line) &&
         !is_csv_row(line) && !is_integer(words_of(line).front());
}

bool is_section_or_block(std::string_view line) {
  return is_section_start(line) || line == "#E" ||
         (line.starts_with("#B ") && words_of(line).size() == 2);
}

}  // namespace

void refuse_include(const Lines& lines, std::uint64_t line) {
  lines.fail_at(line,
                "#I includes another pattern, which only XLife can do; save the whole as RLE");
}

bool starts_a_pattern(std::string_view line) {
  line = trim(line);
  return consume(line, "#Life 1.0") || consume(line, "[M2]") || as_rle_header(line);
}

BigInt Reading::number(std::string_view text) const {
  if (const auto small = parse_number<std::int64_t>(text)) return *small;
  if (!is_integer(text)) lines.fail(quote(text) + " is not a whole number", text.data());
  if (text.size() - (is_digit(text.front()) ? 0 : 1) > limits::digits) {
    lines.fail(fmt::format("the number is longer than the limit of {} digits", limits::digits),
               text.data());
  }
  return BigInt{text};
}

void Reading::take_rule(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const std::string_view name = trim(text.substr(0, colon));
  // A rule file may also be called Maze or LifeHistory, and then it takes precedence.
  const bool has_file =
      rule_follows_ || !rule_file_for(name, rule_files_).empty() || lookup_.known_as(name);
  const std::string meant = may_be_ours ? as_meant_by_0_2(std::string{name}) : std::string{name};
  std::optional<Rule> spelled = has_file ? std::nullopt : spelled_rule(meant);
  // Whatever rule an unknown `FooHistory` is built on, its odd states are the live ones.
  if (!spelled && !has_file && given_rule_ && given_rule_->states() == 2 &&
      split_annotated_name(name))
    spelled = Rule{"LifeSuper"};
  rule_ = spelled.value_or(Rule{});
  rule_name_ = name;
  is_spelled_ = spelled.has_value();
  rule_line_ = lines.number();
  try {
    if (!spelled && !given_rule_ && !is_rule_file_name(name)) rule_ = find_rule(name, lookup_);
    if (const auto suffix = trim(text.substr(colon)); suffix.size() > 1)
      grid = Grid{suffix.substr(1)};
  } catch (const Error& error) {
    lines.fail(error.what());
  }
}

int Reading::states() const {
  // Letters are interpreted under the file's own rule, even if the pattern will run under another.
  if (rule_line_ == 0 && given_rule_) return given_rule_->states();
  return is_spelled_ ? rule_.states() : most_states;
}

Rule Reading::final_rule() const {
  if (given_rule_ && (given_rule_->states() == 2 || !has_folded_states || !is_spelled_))
    return *given_rule_;
  const std::string_view file = rule_file_for(rule_name_, rule_files_);
  try {
    if (is_spelled_) return given_rule_.value_or(file.empty() ? rule_ : rule_of_late_file(file));
    return file.empty() ? find_rule(rule_name_, lookup_) : read_posted_rule(file, lines);
  } catch (const Error& error) {
    lines.fail_at(rule_line_, error.what());
  }
}

/// The cells were read under the header's rule string, but a rule file of that name follows them.
Rule Reading::rule_of_late_file(std::string_view file) const {
  // A file with only colors or icons leaves the rule as it is.
  if (file.find("@TABLE") == nowhere && file.find("@TREE") == nowhere) return rule_;
  Rule own = read_posted_rule(file, lines);
  if (own == rule_) return rule_;
  if (own.states() == 2 || !has_folded_states) return own;
  throw Error(
      fmt::format("the cells were read for the usual {}, and a different @RULE of that "
                  "name follows them; put it before the pattern",
                  abbreviate(rule_name_)));
}

void Reading::take_rule_file_line(std::string_view line) {
  side_text_.take(line, lines);
  rule_files_.append(trim(line)).push_back('\n');
  if (rule_files_.size() > limits::rule_bytes)
    lines.fail("the rule is longer than the limit of " + describe_bytes(limits::rule_bytes));
}

void Reading::check_rule_files() const {
  if (rule_follows_ && rule_files_.find(end_of_rule) == nowhere) {
    lines.fail(
        fmt::format("the rule below the pattern lacks its last line, '{}'; the file was cut "
                    "short",
                    end_of_rule));
  }
  if (!has_rule() && !rule_files_.empty()) {
    const auto words = words_of(std::string_view{rule_files_}.substr(0, rule_files_.find('\n')));
    lines.fail_at(0, fmt::format("the file has a @RULE, but the pattern names no rule; add 'rule = "
                                 "{}' to its header",
                                 abbreviate(words.at(1))));
  }
}

/// Parses the text after `#CXRLE`: `Pos=x,y`, `Gen=n` and our own `Rule=below`.
void Reading::take_extended(std::string_view fields) {
  is_from_program = may_be_ours = true;
  const auto consume_value = [&] {
    fields = trim(fields);
    const std::string_view value = fields.substr(0, fields.find_first_of(" \t,;"));
    fields = trim(fields.substr(value.size()));
    if (!consume(fields, ",")) consume(fields, ";");
    return number(value);
  };
  const auto consume_key = [&](std::string_view key) {
    if (!consume(fields, key)) return false;
    fields = trim(fields);
    if (!consume(fields, "=")) lines.fail(fmt::format("'=' must follow {}", key), fields.data());
    return true;
  };
  while (!(fields = trim(fields)).empty()) {
    if (consume_key("Pos")) {
      position = Offset{consume_value(), consume_value()};
    } else if (consume_key("Gen")) {
      generation_ = consume_value();
      if (generation_ < 0) lines.fail("a generation cannot be negative");
    } else if (consume(fields, rule_is_below)) {
      rule_follows_ = true;
    } else if (is_digit(fields.front())) {
      lines.fail("a stray number; #CXRLE takes Pos=x,y and Gen=n", fields.data());
    } else {
      fields.remove_prefix(std::min(fields.find_first_of(" \t"), fields.size()));
    }
  }
}

bool Reading::take_position(std::string_view text) {
  const std::size_t gap = text.find_first_of(" \t,");
  if (gap == std::string_view::npos) return false;
  const std::string_view x = text.substr(0, gap);
  std::string_view y = trim(text.substr(gap));
  if (consume(y, ",")) y = trim(y);
  if (!is_integer(x) || !is_integer(y)) return false;
  position = Offset{number(x), number(y)};
  return true;
}

/// `tag` is `N` for the name, `O` for the author, `C` for a comment, or `+` to continue the last.
void Reading::take_text(char tag, std::string_view text) {
  comment_bytes_ += text.size() + sizeof(std::string);
  if (comment_bytes_ > limits::comment_bytes) {
    lines.fail("the comments are longer than the limit of " +
               describe_bytes(limits::comment_bytes));
  }
  if (tag != '+') last_tag_ = tag;
  if (tag == 'C') info_.comments.emplace_back();
  std::string& field =
      last_tag_ == 'C' ? info_.comments.back() : (last_tag_ == 'N' ? info_.name : info_.author);
  if (tag != '+' && !field.empty()) field += ", ";
  field += printable(text);
}

bool Reading::take_label(std::string_view text) {
  const bool is_name = consume(text, "Name:");
  if (!is_name && !consume(text, "Author:")) return false;
  take_text(is_name ? 'N' : 'O', trim(text));
  return true;
}

/// Parses the text after plaintext's `!`, if it is a rule, a generation or a position.
bool Reading::take_setting(std::string_view text) {
  if (std::string_view rule = trim(text); consume(rule, "Rule:") && is_spelled_rule(rule)) {
    take_rule(rule);
    return true;
  }
  if (consume(text, "Position:")) return take_position(trim(text));
  if (!consume(text, "Generation:") || !is_digits(trim(text))) return false;
  generation_ = number(trim(text));
  return true;
}

void Reading::take_comment(std::string_view line) {
  line = trim(line);
  if (line.starts_with("#T ") && (!rule_files_.empty() || starts_rule_file(line.substr(3))))
    return take_rule_file_line(line.substr(3));
  take_side_text(line);
  if (consume(line, "!")) {
    is_plaintext = true;
    if (!take_label(trim(line)) && !take_setting(line)) take_text('C', after_tag(line));
    return;
  }
  may_be_ours |= line == "#Life 1.05";
  if (consume(line, "#Life 1.0")) return;
  if (line.starts_with(checksum_tag)) {
    checksum = line.substr(checksum_tag.size());
    return;
  }
  if (consume(line, "#CXRLE")) return take_extended(line);
  if (last_tag_ != 0 && consume(line, std::string{'#', last_tag_, '+'}))
    return take_text('+', line);

  const bool is_tagged =
      line.size() >= 2 && (line.size() == 2 || !is_letter(line[2]) || line[1] == 'C');
  const char tag = is_tagged ? to_lower(line[1]) : ' ';
  const std::string_view text = trim(line.substr(is_tagged ? 2 : 1));
  if ((tag == 'p' || tag == 'r') && take_position(text)) return;
  // `#P46 gun` and `#R-pentomino` only look like tags.
  const bool is_word = line.size() > 2 && !is_blank(line[2]) && !is_spelled_rule(text);
  if ((tag == 'p' || tag == 'r') && is_word) return take_text('C', line.substr(1));
  if (tag == 'p' && !text.empty()) lines.fail("#P takes a position, such as #P -3 5");
  if (tag == 'r' && text.empty()) return;
  if (tag == 'r' || (tag == 'u' && is_spelled_rule(text))) return take_rule(text);
  if (tag == 'd' && take_label(text)) return;
  if (tag == 'n' && text.empty()) side_text_.forget_rule();  // Life 1.05's way to say Life
  if (tag == 'g' && is_digits(text)) {
    generation_ = number(text);
  } else if (tag == 'n' || tag == 'o') {
    if (!text.empty()) take_text(tag == 'n' ? 'N' : 'O', text);
  } else if (tag == 'c' || tag == 'd') {
    take_text('C', after_tag(line.substr(2)));
  } else if (tag != 'p') {
    take_text('C', trim(line.substr(1)));
  }
}

bool Reading::is_comment_here(std::string_view line) const {
  const bool is_hashes =
      line.starts_with('#') && line.find_first_of(",;") == std::string_view::npos;
  return is_comment(line) || (hashes_are_comments && is_hashes);
}

void Reading::take_preamble(std::string_view line) {
  line = trim(line);
  if (preamble_.holds(line)) {
    take_rule_file_line(line);
    // The pattern's own comments precede its header, which is what ends the rule file.
    const auto has_tag = [&](std::string_view tag) { return line.starts_with(tag); };
    if (std::ranges::none_of(std::array{"#CXRLE", "#C ", "#N ", "#O "}, has_tag)) return;
  }
  // `r = 3` may be the number of rows.
  if (const auto text = as_rule_line(line); text && !is_digits(*text)) return take_rule(*text);
  is_comment_here(line) ? take_comment(line) : take_side_text(line);
}

bool Reading::next_data_line(bool keep_sections) {
  std::uint64_t first_prose = 0;
  std::uint64_t new_position = 0;
  while (lines.next()) {
    const std::string_view line = trim(lines.line());
    std::string_view label = line;
    if (starts_a_pattern(line) || (!info_.name.empty() && consume(label, "!Name:"))) {
      warn_of_second_pattern();
      while (lines.next()) lines.count_skipped();
    } else if (is_fence(line, tildes_are_cells) || starts_rule_file(line)) {
      if (starts_rule_file(line)) lines.back();
      skip_the_rest();
    } else if (is_comment_here(line) && !(keep_sections && is_section_or_block(line))) {
      if (is_include(line)) refuse_include(lines, lines.number());
      if (!hashes_are_comments && line.starts_with('#')) {
        lines.fail("'#' both draws cells and starts this comment; start comments with '!'");
      }
      if (line.size() > 1 && line[0] == '#' && is_picture_row(line))
        skip_hash_row(lines.number(), is_bar(line));
      const auto old_position = position;
      take_comment(line);
      if (has_data_ && position != old_position) new_position = lines.number();
    } else if (is_text_after_cells(line)) {
      if (first_prose == 0) first_prose = lines.number();
      take_side_text(line);
    } else if (new_position != 0) {
      if (!line.empty())
        lines.fail_at(new_position, "a position (#P, #R) stands in the middle of the cells");
    } else if (first_prose == 0) {
      has_data_ |= !line.empty();
      return true;
    } else if (!line.empty()) {
      lines.fail_at(first_prose,
                    "text stands in the middle of the pattern; remove it or make it a comment");
    }
  }
  if (first_prose != 0) lines.warn(first_prose, "the text after the pattern is ignored");
  return false;
}

void Reading::warn_of_second_pattern() const {
  lines.warn(lines.number(), "a second pattern starts here; only the first is read");
}

void Reading::take_side_text(std::string_view text) {
  lines.count_skipped();
  side_text_.take(text, lines);
}

void Reading::skip_hash_row(std::uint64_t line, bool is_bar) const {
  if (is_bar && !has_states()) return lines.warn(line, "the line is read as a comment");
  lines.fail_at(line, fmt::format("the line could be a row or a comment; start comments with '!', "
                                  "and draw cells with the marks {}",
                                  has_states() ? ". A B C or 0 1 2 3" : ". and O"));
}

void Reading::doubt_board(std::uint64_t line, std::string_view cause) const {
  if (!read_as.is_board)
    lines.fail_at(line,
                  fmt::format("{}, or use --read-as board to take the rows as they are", cause));
}

void Reading::skip_the_rest() {
  bool found = false;
  RuleLines rule_lines;
  std::optional<Info> own_info;  // the info before comments that may belong to the next pattern
  // Read it all, because a gzip stream has its checksum at the end.
  while (lines.next()) {
    const std::string_view line = trim(lines.line());
    const bool is_in_rule = rule_lines.holds(line);
    if (is_in_rule) take_rule_file_line(line);
    if (found) lines.count_skipped();
    if (found || is_in_rule || line.empty()) continue;
    const bool is_row = line.size() >= 3 && is_picture_row(line) &&
                        line.find_first_of("O*@") != std::string_view::npos &&
                        line.find('.') != std::string_view::npos;
    found = !side_text_.is_in_script() &&
            (starts_a_pattern(line) || is_row || looks_like_apgcode(line) ||
             (is_rle_runs(line) && !is_comment(line)));
    if (found) {
      warn_of_second_pattern();
      if (own_info) info_ = *own_info;
    } else if (line.starts_with("#C ") || line.starts_with("#D ")) {
      if (!own_info) own_info = info_;
      take_comment(line);
    } else {
      take_side_text(line);
    }
  }
}

MemoryBudget& Reading::memory() {
  memory_.limit = limits::pattern_bytes.after(lines.file_bytes());
  return memory_;
}

Pattern Reading::finish_states(const StateTree& cells, std::optional<Window> frame) const {
  check_rule_files();
  side_text_.check_script(lines);
  if (!has_rule()) side_text_.check_rule(lines);
  const auto [dx, dy] = position.value_or(default_position);
  if (frame) frame = Window{frame->x + dx, frame->y + dy, frame->width, frame->height};
  const Rule rule = final_rule();
  // Read History's and Super's annotations as states; `with_rule` then keeps the live cells.
  const Rule own = RuleDefinition::of(rule_).has_annotations() && rule.states() == 2 ? rule_ : rule;
  if (const int highest = cells.highest_state(); highest >= own.states()) {
    lines.fail_at(0, fmt::format("a cell has state {}, and {} has only {} states", highest,
                                 abbreviate(own.to_string()), own.states()));
  }
  const World empty = World{}.with_rule(own).with_generation(generation_).with_info(info_);
  Pattern pattern{.world = with_states(empty, cells.moved(dx, dy)).with_rule(rule),
                  .grid = grid,
                  .frame = frame,
                  .is_placed = position.has_value() || !frame,
                  .names_rule = rule_line_ != 0};
  if (!has_rle_header || (is_from_program && rule_name_ == rule_.to_string())) return pattern;
  try {
    if (!given_rule_) check_runs_as_in_golly(rule_, grid);
    return from_golly(std::move(pattern), rule_);
  } catch (const Error& error) {
    lines.fail_at(rule_line_, error.what());
  }
}

void Reading::check_seal(const Pattern& pattern, bool looks_cut) const {
  const auto seal = Seal::in(info_);
  // The seal covers the file's own rule. An override may have hidden that rule, or dropped states.
  if (!seal || (given_rule_ && has_states())) return;
  World own = given_rule_ ? pattern.world.with_rule(rule_) : pattern.world;
  if (as_meant_by_0_2(rule_name_) != rule_name_) own = with_spelling(own, rule_name_);
  seal->check(WorldSummary::of(own.on(grid)), lines.name(), lines.on_warning(), looks_cut);
}

}  // namespace lifelab
