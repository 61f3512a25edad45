// Larger than Life and HROT. A cell's *count* is the sum, over the square of cells within the
// rule's range, of each place's weight times the weight of the state that is there.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include <lifelab/grid.hpp>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Both ends are included.
struct CountInterval {
  int first;
  int last;

  friend bool operator==(const CountInterval&, const CountInterval&) = default;
};
/// In rising order, with gaps between them.
using CountSet = std::vector<CountInterval>;

bool has_count(const CountSet& counts, int count);

/// A cell never counts itself here. Where a notation says that it does, the survivals are lower by
/// as much, so that all spellings of a rule are equal.
struct RangeRule {
  static constexpr int longest_range = 500;

  int range = 1;
  std::vector<int> weights{};        ///< of the square in reading order
  std::vector<int> state_weights{};  ///< as a rule, 1 for state 1 and else 0; always 0 for state 0
  CountSet births{};
  CountSet survivals{};
  /// The weight that would leave no hole in the middle of the shape. It has no part in the rule's
  /// meaning, but a shape without a hole is quicker to count.
  int filling = 0;
  std::string shape{};  ///< what follows `N` in its spelling

  [[nodiscard]] int side() const { return 2 * range + 1; }
  /// 0 beyond the range.
  [[nodiscard]] int weight(int dx, int dy) const {
    if (std::abs(dx) > range || std::abs(dy) > range) return 0;
    return weights[(dy + range) * side() + dx + range];
  }
  /// The least and the greatest count, if the cell itself had the weight `centre`.
  [[nodiscard]] CountInterval possible_counts(int centre = 0) const;
  [[nodiscard]] int next_state(int state, int count) const;
  /// Whether the weights stay the same when (1, 0) is taken to `right`, and (0, 1) to `down`.
  [[nodiscard]] bool is_kept_by(const Cell& right, const Cell& down) const;

  friend bool operator==(const RangeRule& a, const RangeRule& b);
};

/// Null unless the rule is of `RuleKind::range`.
inline const RangeRule* range_rule_of(const Rule& rule) {
  return RuleDefinition::of(rule).range_rule.get();
}

/// Throws `Error` with the cause if `rule` is a range rule that cannot run on the grid.
void check_range_fits(const Rule& rule, const Grid& grid);

}  // namespace lifelab
