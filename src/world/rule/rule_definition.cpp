#include "world/rule/rule_definition.hpp"

namespace lifelab {

bool background_is_live(const Rule& rule, bool generation_is_odd) {
  const RuleTable& table = RuleDefinition::of(rule).table;
  return table[0] && (table[511] || generation_is_odd);
}

Transition::Transition(const Rule& rule, bool generation_is_odd)
    : table_(RuleDefinition::of(rule).table) {
  if (rule == Rule{}) return;
  const RuleTable plain = table_;
  const unsigned before = background_is_live(rule, generation_is_odd) ? 511 : 0;
  const bool after = background_is_live(rule, !generation_is_odd);
  for (unsigned block = 0; block < 512; ++block) table_[block] = plain[block ^ before] != after;
  for (unsigned block = 0; block < 512; ++block) {
    is_totalistic_ &=
        table_[block] == next_state((block & block_centre) != 0, std::popcount(block & moore));
  }
}

}  // namespace lifelab
