#include "format/reading.hpp"

#include <algorithm>
#include <array>

#include "format/boards/marks.hpp"
#include "format/codecs/apgcode.hpp"
#include "format/detection/line_kinds.hpp"
#include "format/seal.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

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

void fail_on_include(const Lines& lines, std::uint64_t line) {
  lines.fail_at(
      line, "#I includes another pattern, which only XLife can do; save the whole pattern as RLE");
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

std::int64_t Reading::coordinate(std::string_view text) const {
  const BigInt value = number(text);
  if (!value.fits_int64()) lines.fail("the coordinate does not fit 64 bits", text.data());
  return value.to_int64();
}

void Reading::take_rule(std::string_view text) {
  rule.take(text, /*may_be_from_0_2=*/provenance >= Provenance::lifelab);
  side_text.ignore_rules();
}

void Reading::take_rule_file_line(std::string_view line) {
  side_text.take(line, lines);
  rule.take_file_line(line);
}

bool Reading::is_comment_here(std::string_view line) const {
  const bool is_hashes =
      line.starts_with('#') && line.find_first_of(",;") == std::string_view::npos;
  return is_comment(line) || (!hashes_are_cells && is_hashes);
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
      warn_about_second_pattern();
      while (lines.next()) lines.count_skipped();
    } else if (is_fence(line, tildes_are_cells) || starts_rule_file(line)) {
      if (starts_rule_file(line)) lines.back();
      skip_the_rest();
    } else if (is_comment_here(line) && !(keep_sections && is_section_or_block(line))) {
      if (is_include(line)) fail_on_include(lines, lines.number());
      if (hashes_are_cells && line.starts_with('#')) {
        lines.fail("'#' both draws cells and starts this comment; start comments with '!'");
      }
      if (line.size() > 1 && line[0] == '#' && is_picture_row(line))
        skip_hash_row(lines.number(), is_bar(line));
      const auto old_position = position_;
      take_comment(line);
      if (has_data_ && position_ != old_position) new_position = lines.number();
    } else if (is_text_after_cells(line)) {
      if (first_prose == 0) first_prose = lines.number();
      take_side_text(line);
    } else if (new_position != 0) {
      if (!line.empty())
        lines.fail_at(new_position, "a position (#P, #R) is in the middle of the cells");
    } else if (first_prose == 0) {
      has_data_ |= !line.empty();
      return true;
    } else if (!line.empty()) {
      lines.fail_at(first_prose,
                    "there is text in the middle of the pattern; remove it or make it a comment");
    }
  }
  if (first_prose != 0) lines.warn(first_prose, "the text after the pattern is ignored");
  return false;
}

void Reading::warn_about_second_pattern() const {
  lines.warn(lines.number(), "a second pattern starts here; only the first is read");
}

void Reading::take_side_text(std::string_view text) {
  lines.count_skipped();
  side_text.take(text, lines);
}

void Reading::skip_hash_row(std::uint64_t line, bool is_bar) const {
  if (is_bar && !has_states()) return lines.warn(line, "the line is read as a comment");
  lines.fail_at(line, fmt::format("the line could be a row or a comment; start comments with '!', "
                                  "and draw cells with the marks {}",
                                  has_states() ? ". A B C or 0 1 2 3" : ". and O"));
}

void Reading::fail_unless_board(std::uint64_t line, std::string_view cause) const {
  if (!read_as.is_board)
    lines.fail_at(line,
                  fmt::format("{}, or use --read-as board to read the rows as they are", cause));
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
    found = !side_text.is_in_script() &&
            (starts_a_pattern(line) || is_row || looks_like_apgcode(line) ||
             (is_rle_runs(line) && !is_comment(line)));
    if (found) {
      warn_about_second_pattern();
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

World Reading::world_under(const Rule& chosen, const StateTree& cells) const {
  const Rule own = rule.for_states_under(chosen);
  if (const int highest = cells.highest_state(); highest >= own.states()) {
    lines.fail_at(0, fmt::format("a cell has state {}, and {} has only {} states", highest,
                                 abbreviate(own.to_string()), own.states()));
  }
  const auto [dx, dy] = position_.value_or(default_position);
  const World empty = World{}.with_rule(own).with_generation(generation_).with_info(info_);
  return with_states(empty, cells.moved(dx, dy)).with_rule(chosen);
}

Pattern Reading::finish(const StateTree& cells, std::optional<Window> frame) const {
  rule.check_files();
  side_text.check_script(lines);
  if (!rule.is_named() && !rule.is_overridden()) side_text.check_rule(lines);
  const auto [dx, dy] = position_.value_or(default_position);
  if (frame) frame = Window{frame->x + dx, frame->y + dy, frame->width, frame->height};
  return {.world = world_under(rule.resolve(), cells),
          .grid = rule.grid,
          .frame = frame,
          .is_placed = position_.has_value() || !frame,
          .names_rule = rule.is_named()};
}

void Reading::check_seal(const Pattern& pattern, const StateTree& cells, bool looks_cut) const {
  const auto seal = Seal::in(info_);
  // The seal covers the file's own rule and states, which an override may have replaced.
  const auto own = seal && rule.is_overridden() ? rule.own() : pattern.world.rule();
  if (!seal || !own || !read_as.checks_seal) return;
  const World saved =
      rule.as_spelled(rule.is_overridden() ? world_under(*own, cells) : pattern.world);
  seal->check(WorldSummary::of(saved.on(rule.grid)), lines.name(), lines.on_warning(), looks_cut);
}

}  // namespace lifelab
