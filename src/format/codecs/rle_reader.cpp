// Reads RLE as people type and paste it. The header may be missing, have the wrong size, say `r=`
// for `rule=`, or share a line with the runs. Runs may sit inside a sentence, if the text has no
// other pattern, and `$` may have a backslash before it. Under a two-state rule, `.` is dead and
// unusual letters are live. A stray number before the `!` gives a warning.
#include <algorithm>

#include <fmt/core.h>

#include "format/codecs/codecs.hpp"
#include "format/codecs/rle_runs.hpp"
#include "format/detection/line_kinds.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

/// Splits what follows `rule =` into the rule, which may have spaces in it, and any runs: pasting
/// can join the lines of a file.
std::size_t rule_length(std::string_view text) {
  const auto is_runs = [](std::string_view word) {
    return word.find_first_of("$!") != nowhere ||
           (word.find_first_not_of("0123456789bo") == nowhere && word.find('o') != nowhere);
  };
  // The first word can be long: it may list the weights of a whole neighborhood.
  const std::size_t start = std::min(text.find_first_not_of(" \t"), text.size());
  text = text.substr(0, std::min(text.find_first_of(" \t", start), text.size()) + (1 << 12));
  const auto words = words_of(text);
  const auto runs = std::find_if(words.begin() + (words.empty() ? 0 : 1), words.end(), is_runs);
  return runs == words.end() ? text.size() : static_cast<std::size_t>(runs->data() - text.data());
}

/// Parses a header's rule, if it has one, and leaves in `rest` the runs that follow on its line.
bool consume_rule(std::string_view& rest, Reading& reading) {
  std::string_view value = rest;
  if (!consume(value, "rule") && !(as_rule_line(value) && consume(value, "r"))) return false;
  value = trim(value);
  if (!consume(value, "=") && !consume(value, ":"))
    reading.lines.fail("'=' must follow 'rule'", value.data());
  const std::size_t end = rule_length(value);
  std::string_view rule = trim(value.substr(0, end));
  while (!rule.empty() && std::string_view{",;`\""}.find(rule.back()) != nowhere)
    rule.remove_suffix(1);
  if (rule.empty()) reading.lines.fail("no rule follows 'rule ='");
  reading.take_rule(rule);
  rest = value.substr(end);
  return true;
}

/// Mail can wrap a header, so that `rule = …` is on a later line. If so, this moves to that line
/// and returns it. If not, it stays on the header's line and returns its empty end.
std::string_view wrapped_rule(Lines& lines) {
  lines.back();
  const std::uint64_t last = lines.look_ahead([&] {
    lines.next();
    const std::uint64_t header = lines.number();
    while (lines.next() && trim(lines.line()).empty() && lines.number() < header + 3) {
    }
    return as_rule_line(lines.line()) ? lines.number() : header;
  });
  while (lines.number() < last) lines.next();
  return as_rule_line(lines.line()) ? trim(lines.line()) : lines.line().substr(lines.line().size());
}

/// The first runs of the pattern, used to decide what its letters mean.
std::string sample_runs(std::size_t start, Lines& lines) {
  constexpr std::size_t enough = 1 << 12;
  return lines.look_ahead([&] {
    lines.next();
    std::string sample{lines.line().substr(start, enough)};
    while (sample.find('!') == nowhere && lines.bytes_ahead() < enough && lines.next()) {
      if (!trim(lines.line()).starts_with('#')) sample += lines.line().substr(0, enough);
    }
    return sample.substr(0, sample.find('!'));
  });
}

/// `B` is `b` in a pattern typed in capitals, and a live state in one written with `.` and `A`.
std::string_view dead_letters(std::string_view sample, const Reading& reading) {
  if (reading.has_states()) return "";
  const auto has = [&](char c) { return sample.find(c) != nowhere; };
  if (has('B') && has('b') && !has('A')) {
    reading.lines.fail_at(reading.lines.number() + 1,
                          "from here on there are both b and B, and B could be a dead cell, a live "
                          "one or text; runs need only b and o");
  }
  if ((has('.') || has('A')) && !has('o') && !has('O') &&
      sample.find_first_of("BCDEFGHIJKLMNPQRSTUVW") != nowhere) {
    reading.lines.fail_at(
        reading.lines.number() + 1,
        "the letters from here on are states, but no rule is named that has them; "
        "put it in the header, as in rule = LifeHistory");
  }
  return has('.') || has('A') || has('b') ? "" : "B";
}

/// Every letter is a cell, so words after a pattern that lacks its `!` would be mistaken for runs.
bool is_words(std::string_view rest, std::string_view line) {
  const auto is_usual = [](char c) {
    return is_digit(c) || c == 'b' || c == 'o' || c == '.' || (c >= 'x' && c <= 'z') ||
           (c >= 'A' && c <= 'F');
  };
  rest = trim(rest.substr(0, rest.find('!')));
  return rest.find('$') == nowhere && !std::ranges::all_of(rest, is_usual) &&
         is_prose(line.substr(0, line.find('!')));
}

/// Multi-state runs may have any capital, but a lower-case letter only before a capital.
bool is_state_runs(std::string_view line) {
  line = trim(line.substr(0, line.find('!')));
  const auto is_word = [](std::string_view piece) {
    return piece.size() > 2 && std::ranges::all_of(piece, is_letter);
  };
  if (line.find(' ') != nowhere && std::ranges::any_of(words_of(line), is_word)) return false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool is_prefix = line[i] >= 'p' && line[i] <= 'y' &&
                           (i + 1 == line.size() || line[i + 1] != to_lower(line[i + 1]));
    if (!is_prefix &&
        std::string_view{" 0123456789.$boABCDEFGHIJKLMNOPQRSTUVWX"}.find(line[i]) == nowhere)
      return false;
  }
  return true;
}

/// Decodes up to the closing `!`, and returns whether there was one.
bool decode_lines(RunDecoder& decoder, Reading& reading) {
  Lines& lines = reading.lines;
  while (lines.next()) {
    // Most lines contain only plain runs, and no other kind of line starts the same way.
    const std::string_view rest = decoder.decode_plain(lines.line());
    if (rest.empty()) continue;
    const std::string_view line = trim(lines.line());
    if (starts_a_pattern(line) || is_fence(line) || starts_rule_file(line)) {
      lines.back();
      return false;
    }
    if (line.starts_with('#')) {
      reading.take_comment(line);
    } else if (!(reading.has_states() && is_state_runs(line)) && is_words(rest, line)) {
      lines.fail("this looks like text, but the pattern has not ended; close it with '!'");
    } else if (decoder.decode(rest)) {
      return true;
    }
  }
  return false;
}

/// A header's size may be wrong, a `!` missing, or a cell spelled with an odd letter. Any two of
/// these together mean that something other than runs was read as runs.
void check_ending(const Reading& reading, const Quadtree& cells, const std::optional<Window>& frame,
                  bool is_closed, bool has_other_letters) {
  const Lines& lines = reading.lines;
  if (!is_closed && has_other_letters) {
    lines.fail("the pattern has no closing '!', so its last letters could be text; add one");
  }
  const auto bounds = frame && (has_other_letters || !is_closed) ? cells.bounds() : std::nullopt;
  if (frame && bounds && frame->width > 0 && bounds->x + bounds->width > frame->width) {
    lines.fail_at(0, has_other_letters ? "a row is wider than the header says, and holds more than "
                                         "runs of b and o; is there text or a picture among them?"
                                       : "a row is wider than the header says, and the closing '!' "
                                         "is missing; fix one of the two");
  }
}

/// People leave out the `!` when they type, but programs do not.
void check_is_whole(const Reading& reading, const BigInt& rows,
                    const std::optional<Window>& frame) {
  const Lines& lines = reading.lines;
  if (reading.provenance == Provenance::cxrle)
    lines.fail("the closing '!' is missing; the file was cut short");
  if (!frame || frame->height == 0)
    lines.fail(
        "the closing '!' is missing, so the pattern may be cut short; if it is complete, add one");
  if (rows < frame->height) {
    lines.fail(fmt::format("the pattern has {} of its {} rows and no closing '!'; it was cut short",
                           rows, frame->height));
  }
  lines.warn(lines.number(), "the closing '!' is missing; check that the last row is complete");
}

/// With states, a lone lower-case letter is probably a misplaced prefix, as in `p3A` for `3pA`.
/// Golly reads it as a cell, and drops any cells that this pushes off the grid.
void take_lone_letters(StateTree& cells, const Reading& reading) {
  const Window bounds = cells.occupied.bounds().value_or(Window{});
  const std::int64_t width = reading.rule.grid.width();
  const bool is_too_wide = width != 0 && bounds.x + bounds.width > width;
  if (is_too_wide)
    cells = cells.mapped([&](const Quadtree& tree) {
      return crop(tree, {0, bounds.y, width, bounds.height});
    });
  reading.lines.warn(
      0,
      fmt::format("as in Golly, a lower-case letter with no capital after it is read as state 1{}",
                  is_too_wide ? ", and cells beyond the grid's edge are dropped" : ""));
}

/// Where Golly starts a pattern that has no position. On a bounded grid it centres the header's
/// rectangle. If that is empty or does not fit, the pattern starts at the grid's top-left corner.
Offset position_on(const Grid& grid, const Window& header) {
  if (grid.width() == 0 && grid.height() == 0) return {};
  const auto fits = [](const BigInt& length, std::int64_t side) {
    return length > 0 && (side == 0 || length <= side);
  };
  if (fits(header.width, grid.width()) && fits(header.height, grid.height()))
    return {-(header.width / 2), -(header.height / 2)};
  return {-(grid.width() / 2), -(grid.height() / 2)};
}

}  // namespace

bool is_bare_state_runs(std::string_view line) {
  return line.ends_with('!') && is_state_runs(line);
}

Pattern read_rle(Reading& reading) {
  Lines& lines = reading.lines;
  lines.next();
  std::optional<Window> frame;
  bool has_rule = false;
  std::string_view runs = lines.line();
  if (const auto header = as_rle_header(runs)) {
    if (is_digits(header->lead))
      lines.fail("the lines are numbered, and the numbers would be counts; remove them");
    frame = Window{0, 0, reading.number(header->width), reading.number(header->height)};
    runs = trim(header->rest).empty() ? wrapped_rule(lines) : header->rest;
    has_rule = consume_rule(runs, reading);
    reading.default_position = position_on(reading.rule.grid, *frame);
  } else if (is_prose(runs)) {
    runs = runs_in_sentence(runs).value_or(runs);
  }
  const std::size_t runs_start = runs.data() - lines.line().data();
  lines.back();
  RunDecoder decoder{reading, dead_letters(sample_runs(runs_start, lines), reading)};
  lines.next();
  const bool is_closed =
      decoder.decode(lines.line().substr(runs_start)) || decode_lines(decoder, reading);
  StateTree cells = decoder.finish();
  const bool has_other_letters = decoder.saw_other_letters();
  if (has_other_letters && reading.has_states()) take_lone_letters(cells, reading);
  check_ending(reading, cells.occupied, frame, is_closed,
               has_other_letters && !reading.has_states());
  if (!is_closed) check_is_whole(reading, decoder.rows(), frame);
  reading.skip_the_rest();
  const Pattern pattern = reading.finish(cells, frame);
  return has_rule ? reading.rule.from_rle(pattern, reading.provenance == Provenance::cxrle)
                  : pattern;
}

}  // namespace lifelab
