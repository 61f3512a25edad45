#include "format/golly_rules.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lifelab/serialize.hpp>

#include "support/text.hpp"
#include "world/background.hpp"
#include "world/rule/range_rule.hpp"
#include "world/rule/rule_spellings.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

bool has_range_b0(const Rule& rule) {
  const RangeRule* ranged = range_rule_of(rule);
  return ranged != nullptr && rule.states() == 2 && has_count(ranged->births, 0);
}

/// Golly's background extends beyond the edges of a box, and with a live background it counts
/// negative weights incorrectly.
bool is_b0_exact_in_golly(const Rule& rule, const Grid& grid) {
  const RangeRule& ranged = *range_rule_of(rule);
  return grid.kind() == Grid::Kind::torus && grid.is_finite() && ranged.filling >= 0 &&
         ranged.possible_counts().first == 0;
}

bool has_live_background_in_golly(const Rule& rule, const Grid& grid, const BigInt& generation) {
  if (!has_range_b0(rule) || !is_b0_exact_in_golly(rule, grid)) return false;
  const RangeRule& ranged = *range_rule_of(rule);
  return is_odd(generation) || has_count(ranged.survivals, ranged.possible_counts().last);
}

/// Golly needs the usual notations for `History`, `Super`, and twisted, thin or infinite grids.
bool needs_usual_notation(const RuleDefinition& rule, const Grid& grid) {
  if (rule.range_rule || !rule.source.empty()) return false;
  if (rule.has_annotations()) return rule.text[0] == 'R' || rule.text[0] == 'W';
  const bool is_plain = Topology::is_plain(grid) && std::min(grid.width(), grid.height()) >= 2;
  return rule.text[0] == 'R' && grid != Grid{} && !is_plain;
}

}  // namespace

World with_spelling(const World& world, std::string text) {
  RuleDefinition rule = RuleDefinition::of(world.rule());
  rule.text = std::move(text);
  return world.with_rule(RuleDefinition::to_rule(std::move(rule)));
}

World for_golly(const World& world) {
  const RuleDefinition& rule = RuleDefinition::of(world.rule());
  if (has_live_background_in_golly(world.rule(), world.grid(), world.generation()))
    return with_spelling(inverted(world, *world.grid().window()), spell_hrot(*rule.range_rule, 0));
  if (needs_usual_notation(rule, world.grid())) {
    RuleDefinition usual = RuleDefinition::of(Rule::from_table(rule.table));
    usual = rule.has_annotations() ? with_annotations(usual, rule.kind)
                                   : with_dying_states(usual, std::to_string(rule.states));
    // The neighborhood determines how far a wall reaches, and `from_table` does not keep it.
    if (RuleDefinition::to_rule(usual) == world.rule()) return with_spelling(world, usual.text);
  }
  return rule.source.empty() && !rule.golly_text.empty() ? with_spelling(world, rule.golly_text)
                                                         : world;
}

Pattern from_golly(Pattern pattern, const Rule& rule) {
  if (!has_live_background_in_golly(rule, pattern.grid, pattern.world.generation())) return pattern;
  const Window all = *pattern.grid.window();
  pattern.world = inverted(pattern.on(pattern.grid, {}), all).on(Grid{});
  pattern.frame = all;
  pattern.is_placed = true;
  return pattern;
}

void check_runs_as_in_golly(const Rule& rule, const Grid& grid) {
  if (!has_range_b0(rule) || !grid.is_finite() || is_b0_exact_in_golly(rule, grid)) return;
  // Golly 3.3 reads MCell's notation with three shapes, and runs B0 as lifelab does.
  const std::string name = rule.to_string();
  const std::string& shape = range_rule_of(rule)->shape;
  if (name.find(",M") != nowhere && (shape == "M" || shape == "N" || shape == "C")) return;
  throw Error(
      fmt::format("Golly runs B0 differently in a box or with negative weights; to take these "
                  "cells as the live "
                  "ones, with nothing live beyond the grid, give the rule yourself: --rule {}",
                  abbreviate(name)));
}

std::string as_meant_by_0_2(std::string text) {
  if (const std::size_t middle = text.find(",M1,"); middle != nowhere && text.ends_with(",NG"))
    text[middle + 2] = '0';
  constexpr std::size_t digits = 22;
  if (!text.starts_with("MAP") || text.size() <= 3 + digits) return text;
  const std::string ending = text.substr(3 + digits);
  if (ending != "History" && ending != "Super" && (ending[0] != '/' || ending.size() > 4))
    return text;
  return spell_map_rule(parse_map_rule(text.substr(3, digits)).table, hexagonal) + ending;
}

Rule deserialize_rule(std::string text) { return Rule{as_meant_by_0_2(std::move(text))}; }

}  // namespace lifelab
