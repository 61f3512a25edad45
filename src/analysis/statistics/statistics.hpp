// The infobox statistics of a still life, an oscillator or a spaceship. `add_statistics` runs it
// for a period and lists each phase. symmetry.cpp compares those, rule_use.cpp notes the blocks
// that occur in them, and cell_periods.cpp finds the period of each cell.
#pragma once

#include <lifelab/identify.hpp>

#include "analysis/objects/naming.hpp"

namespace lifelab {

/// `identity` has the kind, the period and the apgcode of `world`. What would take too long or too
/// much memory is left out.
void add_statistics(Identity& identity, const World& world, const AnalysisContext& context);

/// Whether one of the namer's orientations, plus a translation, maps `a` to `b`.
bool are_alike(const Cells& a, const Cells& b, const Namer& namer);
/// The name of the symmetry group of `cells`. On a square grid the name also says where its mirrors
/// and its centre lie, as in Catagolue.
std::string symmetry_of(const Cells& cells, const Namer& namer);

/// The 3×3 blocks that occur in a phase of `world`. Any rule that treats them alike gives the same
/// run. Along the finite sides of the grid, the phase must have the grid's own coordinates.
RuleTable blocks_in(const Cells& phase, const World& world);
/// Sets the minimum and maximum rules, given the blocks that occur in a period.
void add_rule_ranges(Identity& identity, RuleTable occurs, const Rule& rule);

/// A cell of an oscillator, with the state that it enters after generation `time`.
struct CellChange {
  Cell cell;
  std::int32_t time;
  int state;
};
void add_changes(const Cells& before, const Cells& after, std::int64_t time,
                 std::vector<CellChange>& changes);
/// Sets the statistics of the rotor and the stator, and `period_map` on the plane.
void add_cell_periods(Identity& identity, const Cells& first, std::vector<CellChange> changes);
/// Whether this is the rule of a `period_map`. It changes nothing, and only names the states.
bool is_period_map(const Rule& rule);

}  // namespace lifelab
