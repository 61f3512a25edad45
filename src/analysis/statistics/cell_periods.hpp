#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "analysis/objects/cells.hpp"

namespace lifelab {

/// The cells of an oscillator that are ever live, grouped by their own minimal period.
using CellsByPeriod = std::map<std::int64_t, Cells>;

/// When each cell of an oscillator changes, and to what.
class CellChanges {
 public:
  /// Call this for each generation of one period, in order.
  void add(const Cells& before, const Cells& after);
  [[nodiscard]] CellsByPeriod by_period(const Cells& first);

 private:
  struct Change {
    Cell cell;
    std::int32_t time;
    int state;
  };

  std::vector<Change> changes_;
  std::int32_t period_ = 0;
};

/// As `Identity::period_map`, on the plane. Its rule changes nothing, and only names the states.
/// Empty if there are more periods than a rule can have states.
std::optional<World> period_map_of(const CellsByPeriod& cells);
bool is_period_map(const Rule& rule);

}  // namespace lifelab
