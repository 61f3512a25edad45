#include "world/rule/rule_definition.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {

int RuleDefinition::range() const { return range_rule ? range_rule->range : 1; }

int RuleDefinition::weight(int dx, int dy) const {
  if (range_rule) return range_rule->weight(dx, dy);
  return static_cast<int>(dx * dx <= 1 && dy * dy <= 1 && (neighborhood & block_bit(dx, dy)) != 0);
}

int RuleDefinition::state_weight(int state) const {
  return range_rule ? range_rule->state_weights[state] : static_cast<int>(is_live(state));
}

bool RuleDefinition::fills_empty_space() const {
  return range_rule && has_count(range_rule->births, 0);
}

bool RuleDefinition::is_symmetric_under(const Orientation& orientation) const {
  if (reads_states()) return orientation.of_block(neighborhood) == neighborhood;
  for (int y = -range(); range_rule && y <= range(); ++y) {
    for (int x = -range(); x <= range(); ++x) {
      const Cell image = orientation.of({x, y});
      if (weight(x, y) != weight(static_cast<int>(image.x), static_cast<int>(image.y)))
        return false;
    }
  }
  for (unsigned block = 0; block < 512; ++block) {
    if (table[block] != table[orientation.of_block(block)]) return false;
  }
  return true;
}

void check_state(int state, const Rule& rule) {
  if (state >= 0 && state < rule.states()) return;
  throw Error(fmt::format("under {} a state is {}, not {}", abbreviate(rule.to_string()),
                          rule.states() == 2 ? "0 for dead or 1 for live"
                                             : fmt::format("from 0 to {}", rule.states() - 1),
                          state));
}

void require_two_states(const Rule& rule, std::string_view what) {
  if (is_two_state_3x3(rule)) return;
  if (rule.states() == 2) {
    throw Error(fmt::format("{} does not support Larger than Life rules, such as {}", what,
                            abbreviate(rule.to_string())));
  }
  throw Error(fmt::format("{} supports only two-state rules, but {} has {} states", what,
                          abbreviate(rule.to_string()), rule.states()));
}

std::string state_letters(int state) {
  if (state == 0) return ".";
  const auto letter = static_cast<char>('A' + (state - 1) % states_per_prefix);
  if (state <= states_per_prefix) return {letter};
  return {static_cast<char>('o' + (state - 1) / states_per_prefix), letter};
}

RuleTable life_like_table(std::uint32_t index) {
  // An analysis makes thousands of transitions, so the blocks are handled a whole set at a time.
  static const auto blocks_by_count = [] {
    std::array<RuleTable, 18> sets;
    for (unsigned block = 0; block < 512; ++block)
      sets[std::popcount(block & moore) + ((block & block_centre) != 0 ? 9 : 0)].set(block);
    return sets;
  }();
  RuleTable table;
  for (; index != 0; index &= index - 1) table |= blocks_by_count[std::countr_zero(index)];
  return table;
}

std::optional<std::uint32_t> life_like_index(const RuleTable& table) {
  std::uint32_t index = 0;
  for (unsigned count = 0; count <= 8; ++count) {
    const unsigned lowest = (1U << count) - 1;
    const unsigned block = (lowest & 0xF) | (lowest & 0xF0) << 1;
    index |= (table[block] ? 1U : 0) << count | (table[block | block_centre] ? 512U : 0) << count;
  }
  return life_like_table(index) == table ? std::optional{index} : std::nullopt;
}

bool background_is_live(const Rule& rule, bool generation_is_odd) {
  const RuleDefinition& definition = RuleDefinition::of(rule);
  return definition.has_background && definition.table[0] &&
         (definition.table[511] || generation_is_odd);
}

Transition::Transition(const Rule& rule, bool generation_is_odd)
    : table_(RuleDefinition::of(rule).table) {
  if (background_is_live(rule, generation_is_odd)) {
    const RuleTable plain = table_;
    for (unsigned block = 0; block < 512; ++block) table_[block] = plain[block ^ 511];
  }
  if (background_is_live(rule, !generation_is_odd)) table_.flip();
  is_totalistic_ = life_like_index(table_).has_value();
}

}  // namespace lifelab
