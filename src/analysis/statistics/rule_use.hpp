#pragma once

#include <string>
#include <utility>

#include <lifelab/identify.hpp>

#include "analysis/objects/cells.hpp"

namespace lifelab {

/// The 3×3 blocks that occur in a run. Any rule that treats them alike gives the same run.
class RuleUse {
 public:
  /// Whether the rule is defined by births and survivals on the 3×3 block.
  static bool applies_to(const Rule& rule);

  RuleUse(Rule rule, const Grid& grid);

  /// On the finite sides of the grid, the phase must have the grid's own coordinates.
  void add(const Cells& phase, bool background_is_live);

  /// Sets the minimum and maximum rules.
  void describe(Identity& identity) const;

 private:
  /// The rules with the fewest and the most conditions. Both are empty if there is none.
  [[nodiscard]] std::pair<std::string, std::string> min_and_max(unsigned neighborhood,
                                                                bool has_letters) const;

  Rule rule_;
  Grid grid_;
  RuleTable occurs_;
};

}  // namespace lifelab
