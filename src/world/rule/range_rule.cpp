#include "world/rule/range_rule.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lifelab/error.hpp>

#include "support/text.hpp"
#include "world/topology.hpp"

namespace lifelab {

bool has_count(const CountSet& counts, int count) {
  const auto found = std::ranges::lower_bound(counts, count, {}, &CountInterval::last);
  return found != counts.end() && found->first <= count;
}

CountInterval RangeRule::possible_counts(int centre) const {
  CountInterval sums{std::min(centre, 0), std::max(centre, 0)};
  for (const int each : weights) {
    sums.first += std::min(each, 0);
    sums.last += std::max(each, 0);
  }
  const int heaviest = std::ranges::max(state_weights);
  return {sums.first * heaviest, sums.last * heaviest};
}

bool operator==(const RangeRule& a, const RangeRule& b) {
  return a.births == b.births && a.survivals == b.survivals && a.state_weights == b.state_weights &&
         a.weights == b.weights;
}

void check_range_fits(const Rule& rule, const Grid& grid) {
  const RangeRule* ranged = range_rule_of(rule);
  if (ranged == nullptr) return;
  const std::string name = abbreviate(rule.to_string());
  if (!Topology::is_plain(grid)) {
    throw Error(fmt::format("{} runs only on the plane, a box or a torus without a shift, not {}",
                            name, grid.to_string()));
  }
  for (const std::int64_t side : {grid.width(), grid.height()}) {
    if (side == 0 || side >= 2 * ranged->range) continue;
    throw Error(fmt::format("{} is too small for range {}: each side needs at least {} cells",
                            grid.to_string(), ranged->range, 2 * ranged->range));
  }
  if (RuleDefinition::of(rule).fills_empty_space() && !grid.is_finite()) {
    throw Error(
        fmt::format("under {} a cell with no neighbors is born (B0), which would fill an infinite "
                    "grid at once; choose a box or a torus",
                    name));
  }
}

}  // namespace lifelab
