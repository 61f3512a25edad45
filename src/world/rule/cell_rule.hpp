#pragma once

#include "world/rule/next_state.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {

/// One interface to every kind of rule: its reach, its neighbor weights and the next state.
///
/// A cell's *count* is the sum of `weight` times `state_weight` over all cells within `reach`. If
/// no cell within reach has a weight, a cell in state 0 changes only under B0.
class CellRule {
 public:
  /// `rule` must outlive this.
  explicit CellRule(const Rule& rule)
      : definition_(RuleDefinition::of(rule)), range_(range_rule_of(rule)) {}

  [[nodiscard]] int reach() const { return range_ != nullptr ? range_->range : 1; }
  [[nodiscard]] int weight(int dx, int dy) const {
    return range_ != nullptr ? range_->weight(dx, dy) : static_cast<int>(dx != 0 || dy != 0);
  }
  /// 0 for a state that cannot affect an empty neighbor.
  [[nodiscard]] int state_weight(int state) const {
    return range_ != nullptr ? range_->state_weights[state]
                             : static_cast<int>(definition_.is_live(state));
  }

  /// `state_at(dx, dy)` returns the state of the cell at that offset from this one.
  template <typename StateAt>
  [[nodiscard]] int next_state(int count, const StateAt& state_at) const {
    if (range_ != nullptr) return range_->next_state(state_at(0, 0), count);
    StateBlock block{};
    for (int i = 0; i < 9; ++i)
      block[i] = static_cast<std::uint8_t>(state_at(i % 3 - 1, i / 3 - 1));
    return lifelab::next_state(definition_, block);
  }

 private:
  const RuleDefinition& definition_;
  const RangeRule* range_;  // null for a rule on the 3×3 block
};

}  // namespace lifelab
