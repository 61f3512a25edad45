// Builds rules from numbers and from other rules, and reads the numbers back.
#include <algorithm>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/rule/range_rule.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

/// The numbers of live neighbors that make a cell live, if it is dead or else `live`.
std::set<int> counts_that_give_life(const Rule& rule, bool live) {
  const RuleDefinition& definition = RuleDefinition::of(rule);
  const auto refusal = [&](std::string_view what) {
    return Error(fmt::format("{} has no birth and survival counts: its neighbors' {} matter too",
                             abbreviate(rule.to_string()), what));
  };
  if (definition.reads_states()) throw refusal("states");
  std::set<int> counts;
  if (const RangeRule* range = range_rule_of(rule)) {
    const auto is_weight = [](int weight) { return weight != 0 && weight != 1; };
    if (std::ranges::any_of(range->weights, is_weight) ||
        std::ranges::any_of(range->state_weights, is_weight))
      throw refusal("weights");
    for (const auto& [first, last] : live ? range->survivals : range->births) {
      for (int count = first; count <= last; ++count) counts.insert(counts.end(), count);
    }
    return counts;
  }
  std::map<unsigned, bool> results;  // for each count of a dead cell, then of a live one
  for (unsigned block = 0; block < 512; ++block) {
    const int count = std::popcount(block & definition.neighborhood);
    const bool lives = definition.table[block];
    if (results.emplace(count + (block & block_centre), lives).first->second != lives)
      throw refusal("positions");
    if (lives && live == ((block & block_centre) != 0)) counts.insert(count);
  }
  return counts;
}

}  // namespace

std::set<int> Rule::birth() const { return counts_that_give_life(*this, false); }

std::set<int> Rule::survival() const { return counts_that_give_life(*this, true); }

Rule Rule::from_counts(const std::set<int>& birth, const std::set<int>& survival) {
  const auto bits = [](const std::set<int>& counts) {
    std::int64_t mask = 0;
    for (const int count : counts) {
      if (count < 0 || count > 8)
        throw Error(fmt::format("a cell cannot have {} neighbors", count));
      mask |= 1 << count;
    }
    return mask;
  };
  return from_index(bits(birth) | bits(survival) << 9);
}

Rule Rule::from_counts(std::initializer_list<int> birth, std::initializer_list<int> survival) {
  for (const auto& counts : {birth, survival}) {
    if (counts.size() > 2 && std::max(counts) <= 1)
      throw Error("expected numbers of neighbors, as in {2, 3}, not a mask");
  }
  return from_counts(std::set<int>{birth}, std::set<int>{survival});
}

Rule Rule::from_table(const std::bitset<512>& table) {
  const auto index = life_like_index(table);
  return index ? from_index(*index) : Rule{spell_map_rule(table)};
}

Rule transposed(const Rule& rule) {
  if (rule.is_life_like()) return rule;
  const RuleTable& original = RuleDefinition::of(rule).table;
  RuleTable table;
  for (unsigned block = 0; block < table.size(); ++block)
    table[block] = original[Orientation{{0, 1}, {1, 0}}.of_block(block)];
  return table == original ? rule : Rule::from_table(table);
}

}  // namespace lifelab
