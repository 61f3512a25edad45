// Larger than Life and HROT. A cell's *count* is the sum, over the square of cells within the
// rule's range, of each position's weight times the weight of its state.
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
/// Sorted in ascending order. The intervals do not touch.
using CountSet = std::vector<CountInterval>;

bool has_count(const CountSet& counts, int count);

/// A cell never counts itself here. If a notation includes the centre, its weight is subtracted
/// from the survival counts, so that all spellings of a rule compare equal.
struct RangeRule {
  static constexpr int longest_range = 500;

  int range = 1;
  std::vector<int> weights{};        ///< the square's weights in reading order
  std::vector<int> state_weights{};  ///< usually 1 for state 1, else 0; always 0 for state 0
  CountSet births{};
  CountSet survivals{};
  /// The centre weight that would fill the hole in the neighborhood. It does not affect the rule's
  /// behavior, but a neighborhood without a hole is faster to count.
  int filling = 0;
  std::string shape{};  ///< the text after `N` in the rule string

  [[nodiscard]] int side() const { return 2 * range + 1; }
  /// 0 beyond the range.
  [[nodiscard]] int weight(int dx, int dy) const {
    if (std::abs(dx) > range || std::abs(dy) > range) return 0;
    return weights[(dy + range) * side() + dx + range];
  }
  /// The minimum and maximum count, given a weight of `centre` for the cell itself.
  [[nodiscard]] CountInterval possible_counts(int centre = 0) const;

  friend bool operator==(const RangeRule& a, const RangeRule& b);
};

/// Null unless the rule is of `RuleKind::range`.
inline const RangeRule* range_rule_of(const Rule& rule) {
  return RuleDefinition::of(rule).range_rule.get();
}

/// Throws `Error` with the cause if `rule` is a range rule that cannot run on the grid.
void check_range_fits(const Rule& rule, const Grid& grid);

}  // namespace lifelab
