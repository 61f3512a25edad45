#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "format/boards/boards.hpp"
#include "format/codecs/codecs.hpp"
#include "format/codecs/rle_runs.hpp"
#include "format/detection/line_kinds.hpp"
#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

/// MCell's "Rules table" game gives the next state from a cell's state and its state 1 neighbors.
constexpr std::string_view wireworld_table =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

/// A rule of the game "Weighted Life", such as `NW1,NN2,…,ME0,…,HI0,RS2,RB3`: a weight for each
/// position, the number of states, and the sums for survival and birth.
std::string weighted_rule(std::string_view text, const Lines& lines) {
  constexpr std::array<std::string_view, 9> places{"NW", "NN", "NE", "WW", "ME",
                                                   "EE", "SW", "SS", "SE"};
  std::array<int, 9> weights{};
  std::set<int> survival;
  std::set<int> birth;
  int states = 2;
  for (std::string_view field : split(text, ',')) {
    if ((field = trim(field)).empty()) continue;
    const std::string_view key = field.substr(0, 2);
    const auto value = parse_number<std::int16_t>(field.substr(key.size()));
    const auto place = std::ranges::find(places, key);
    if (!value || (place == places.end() && key != "HI" && key != "RS" && key != "RB"))
      lines.fail_at(0, quote(field) + " is not valid in a Weighted Life rule");
    if (place != places.end()) weights[place - places.begin()] = *value;
    if (key == "HI") states = *value;
    if (key[0] == 'R') (key == "RS" ? survival : birth).insert(*value);
  }
  RuleTable table;
  for (unsigned block = 0; block < table.size(); ++block) {
    int sum = 0;
    for (int i = 0; i < 9; ++i) sum += (block >> (8 - i) & 1) != 0 ? weights[i] : 0;
    table[block] = ((block & block_centre) != 0 ? survival : birth).contains(sum);
  }
  return spell_map_rule(table) + (states > 2 ? fmt::format("/{}", states) : "");
}

/// A rule of the game "Vote for Life" lists the counts of the whole block that give a live cell.
std::string vote_rule(std::string_view text, const Lines& lines) {
  if (!is_digits(text)) lines.fail_at(0, quote(text) + " is not a rule of Vote for Life");
  std::string birth = "B";
  std::string survival = "/S";
  for (const char count : text) {
    if (count != '9') birth += count;
    if (count != '0') survival += static_cast<char>(count - 1);
  }
  return birth + survival;
}

/// The rule, from the lines before the cells. `#GOLLY` gives Golly's name for an MCell rule.
struct McellRule {
  std::string game = "Life";
  std::string text{};
  std::string for_golly{};

  void apply_to(Reading& reading) const {
    if (!for_golly.empty()) return reading.take_rule(for_golly);
    if (game == "Rules table" && text == wireworld_table) return reading.take_rule("WireWorld");
    if (game == "Weighted Life") return reading.take_rule(weighted_rule(text, reading.lines));
    if (game.starts_with("Vote")) return reading.take_rule(vote_rule(text, reading.lines));
    if (game != "Life" && game != "Generations" && game != "Larger than Life") {
      reading.lines.fail_at(
          0,
          fmt::format(
              "MCell's game {} does not run; only Life, Generations, Weighted Life, Vote for Life, "
              "Larger than Life and the rules table of WireWorld do",
              quote(game)));
    }
    if (!text.empty() || game == "Life") reading.take_rule(text.empty() ? game : text);
  }
};

}  // namespace

Pattern read_mcell(Reading& reading) {
  Lines& lines = reading.lines;
  // In a two-state game the letters after `A` are the colors of live cells.
  RunDecoder decoder{reading, "", 'a'};
  std::optional<McellRule> rule{std::in_place};  // until passed to the reading
  std::vector<std::int64_t> board;
  bool wraps = false;
  lines.next();
  while (lines.next()) {
    const std::string_view line = trim(lines.line());
    const std::string_view tag = line.substr(0, line.find_first_of(" \t"));
    const std::string_view value = trim(line.substr(tag.size()));
    if (tag == "#L") {
      if (rule) std::exchange(rule, {})->apply_to(reading);
      decoder.decode(value);
    } else if (tag == "#GAME" && rule) {
      rule->game = value;
    } else if (tag == "#GOLLY" && rule) {
      rule->for_golly = value;
    } else if (tag == "#RULE") {
      rule ? void(rule->text += value) : reading.take_rule(value);
    } else if (tag == "#BOARD") {
      board = sizes_in(value);
      if (board.size() != 2) lines.fail("#BOARD takes a size, such as #BOARD 80x60");
    } else if (tag == "#WRAP") {
      wraps = value != "0";
    } else if (tag == "#D" || tag == "#N") {
      reading.take_comment(line);
    } else if (tag == "#MCell") {
      reading.warn_about_second_pattern();
      while (lines.next()) lines.count_skipped();
    } else if (tag == "#DIV" && value.find("act=1") != nowhere && !value.starts_with("#SYSTEM")) {
      lines.fail(
          "#DIV adds or removes cells during the run, which only MCell does; remove the line");
    } else if (!line.empty() && !line.starts_with('#')) {
      if (!is_prose(line)) lines.fail("the line has no tag; if it holds cells, start it with #L");
      lines.count_skipped();
      lines.warn(lines.number(), quote(line) + " is ignored");
    }
  }
  if (rule) rule->apply_to(reading);
  const StateTree cells = decoder.finish();
  if (!board.empty()) {
    reading.rule.grid = wraps ? Grid::torus(board[0], board[1]) : Grid::box(board[0], board[1]);
    const Window bounds = cells.occupied.bounds().value_or(Window{});
    // The pattern is centred, and the odd cell of margin goes where Golly puts it.
    const auto start = [](const BigInt& length, std::int64_t side) {
      return (side - length + 1) / 2 - side / 2;
    };
    reading.default_position = {start(bounds.width, board[0]), start(bounds.height, board[1])};
  }
  return reading.finish(cells);
}

}  // namespace lifelab
