// Builds rules from numbers. Each is formatted and then parsed, so it equals the rule from that
// text.
#include <algorithm>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "world/rule/rule_spellings.hpp"

namespace lifelab {

Rule Rule::from_counts(const std::set<int>& birth, const std::set<int>& survival) {
  const auto digits = [](const std::set<int>& counts) {
    std::string text;
    for (const int count : counts) {
      if (count < 0 || count > 8)
        throw Error(fmt::format("a cell cannot have {} neighbors", count));
      text += std::to_string(count);
    }
    return text;
  };
  return Rule{fmt::format("B{}/S{}", digits(birth), digits(survival))};
}

Rule Rule::from_counts(std::initializer_list<int> birth, std::initializer_list<int> survival) {
  for (const auto& counts : {birth, survival}) {
    if (counts.size() > 2 && std::max(counts) <= 1)
      throw Error("expected numbers of neighbors, as in {2, 3}, not a mask");
  }
  return from_counts(std::set<int>{birth}, std::set<int>{survival});
}

Rule Rule::from_table(const std::bitset<512>& table) {
  std::set<int> birth;
  std::set<int> survival;
  for (unsigned block = 0; block < 512; ++block) {
    if (table[block])
      ((block & block_centre) != 0 ? survival : birth).insert(std::popcount(block & moore));
  }
  Rule by_counts = from_counts(birth, survival);
  return RuleDefinition::of(by_counts).table == table ? by_counts : Rule{spell_map_rule(table)};
}

}  // namespace lifelab
