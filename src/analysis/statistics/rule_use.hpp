#pragma once

#include <optional>
#include <string>

#include "analysis/statistics/phase.hpp"

namespace lifelab {

/// The 3×3 blocks that occur in a run. Any rule that treats them alike gives the same run.
class RuleUse {
 public:
  /// The rules with the fewest and the most conditions. Both are empty if there is none.
  struct Range {
    std::string min;
    std::string max;
  };

  /// Whether the rule is defined by births and survivals, with or without dying states.
  static bool applies_to(const Rule& rule);

  RuleUse(Rule rule, const Grid& grid);

  /// On the finite sides of the grid, the phase must have the grid's own coordinates.
  void add(const Phase& phase, bool background_is_live);

  /// Among the rules that count the same neighbors as this one.
  [[nodiscard]] Range totalistic() const;
  [[nodiscard]] Range isotropic() const;

 private:
  [[nodiscard]] Range range(unsigned neighborhood, bool has_letters) const;

  Rule rule_;
  Grid grid_;
  RuleTable occurs_;
};

}  // namespace lifelab
