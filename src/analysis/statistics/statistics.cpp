#include "analysis/statistics/statistics.hpp"

#include <algorithm>
#include <utility>

#include "world/access.hpp"
#include "world/window.hpp"

namespace lifelab {
namespace {

// Each of these limits is for all the phases together, and corresponds to a second or two of work.
constexpr double most_leaves_measured = 0x1p21;
constexpr double most_cells_examined = 0x1p24;
constexpr double most_changes_examined = 0x1p23;

/// The heat, the populations and the box, which need no list of cells.
void measure(Identity& identity, World world, const AnalysisContext& context) {
  BigInt least = world.population();
  BigInt most = least;
  // Under a range rule with B0 a phase can be empty.
  std::optional<Window> box = world.bounds();
  if (identity.kind != Identity::Kind::still_life) {
    Driver driver{world, context.options_for_short_steps(world)};
    BigInt changes;
    for (std::int64_t time = 0; time < *identity.period; ++time) {
      context.advance(driver, 1);
      const World before = std::exchange(world, driver.world());
      changes += (before | world).population() -
                 unchanged_cells(states_of(before), states_of(world)).population();
      least = std::min(least, world.population());
      most = std::max(most, world.population());
      const auto now = world.bounds();
      if (!now) continue;
      if (!box) box = now;
      const bool moves = identity.kind == Identity::Kind::spaceship;
      box = hull(*box, moves ? Window{box->x, box->y, now->width, now->height} : *now);
    }
    identity.heat = changes.to_double() / static_cast<double>(*identity.period);
  }
  identity.min_population = least;
  identity.max_population = most;
  identity.width = box->width;
  identity.height = box->height;
}

/// The statistics that need a list of cells.
void examine(Identity& identity, const World& world, const AnalysisContext& context) {
  const std::int64_t period = *identity.period;
  const Grid& grid = world.grid();
  const Offset origin{grid.width() == 0 ? world.bounds()->x : 0,
                      grid.height() == 0 ? world.bounds()->y : 0};
  const bool is_oscillator = identity.kind == Identity::Kind::oscillator;
  const Namer namer{world.rule()};
  const Cells first = list_cells(world, origin);
  const RuleDefinition& rule = RuleDefinition::of(world.rule());
  const bool has_rule_range = rule.is_birth_survival() && !rule.range_rule;
  RuleTable occurs;
  std::vector<CellChange> changes;
  std::int64_t mod = period;

  Driver driver{world, context.options_for_short_steps(world)};
  World now = world;
  Cells phase = first;
  for (std::int64_t time = 0; time < period; ++time) {
    if (has_rule_range) occurs |= blocks_in(phase, now);
    // Any rotation or reflection restores a shape after at most six repetitions.
    const bool may_be_mod = time > 0 && time < mod && period % time == 0 && period / time <= 6;
    if (may_be_mod && now.background_is_live() == world.background_is_live() &&
        are_alike(first, phase, namer))
      mod = time;
    context.advance(driver, 1);
    now = driver.world();
    const Cells before = std::exchange(phase, list_cells(now, origin));
    if (is_oscillator) add_changes(before, phase, time, changes);
  }

  // A pattern that depends on an edge or crosses one has no shape of its own.
  if (grid == Grid::plane() || !identity.apgcode.empty()) {
    identity.symmetry = symmetry_of(first, namer);
    identity.mod = mod;
  }
  if (has_rule_range) add_rule_ranges(identity, occurs, world.rule());
  if (is_oscillator) add_cell_periods(identity, first, std::move(changes));
  if (identity.period_map) identity.period_map = identity.period_map->moved(origin).on(grid);
}

}  // namespace

void add_statistics(Identity& identity, const World& world, const AnalysisContext& context) {
  const auto period = static_cast<double>(*identity.period);
  if (period * occupied_cells(world).leaves() > most_leaves_measured) return;
  measure(identity, world, context);
  const double changes = identity.kind == Identity::Kind::oscillator ? period * *identity.heat : 0;
  if (!is_listable(world) || period * identity.max_population->to_double() > most_cells_examined ||
      changes > most_changes_examined)
    return;
  try {
    context.check_room(2 * *identity.max_population + static_cast<std::int64_t>(changes));
    examine(identity, world, context);
  } catch (const MemoryError&) {
    // The pattern's identity does not depend on these statistics.
  }
}

}  // namespace lifelab
