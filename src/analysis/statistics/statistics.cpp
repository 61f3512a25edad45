#include "analysis/statistics/statistics.hpp"

#include <algorithm>
#include <utility>

#include "analysis/statistics/cell_periods.hpp"
#include "analysis/statistics/rule_use.hpp"
#include "support/big_math.hpp"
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

void add_cell_periods(Identity& identity, const CellsByPeriod& cells) {
  std::int64_t active = 0;
  for (const auto& [period, places] : cells)
    active += identity.cell_periods[period] = std::ssize(places);
  const auto count_of = [&](std::int64_t period) {
    return cells.contains(period) ? identity.cell_periods.at(period) : 0;
  };
  const auto share = [&](auto part) {
    return static_cast<double>(part) / static_cast<double>(active);
  };
  identity.stator = count_of(1);
  identity.rotor = active - count_of(1);
  identity.volatility = share(*identity.rotor);
  identity.strict_volatility = share(count_of(*identity.period));
  identity.temperature = share(*identity.heat);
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
  std::optional<RuleUse> use;
  if (RuleUse::applies_to(world.rule())) use.emplace(world.rule(), grid);
  CellChanges changes;
  std::int64_t mod = period;

  Driver driver{world, context.options_for_short_steps(world)};
  Cells phase = first;
  for (std::int64_t time = 0; time < period; ++time) {
    const bool is_live = background_is_live(world.rule(), is_odd(world.generation() + time));
    if (use) use->add(phase, is_live);
    // Any rotation or reflection restores a shape after at most six repetitions.
    const bool may_be_mod = time > 0 && time < mod && period % time == 0 && period / time <= 6;
    if (may_be_mod && is_live == world.background_is_live() && are_alike(first, phase, namer))
      mod = time;
    context.advance(driver, 1);
    const Cells before = std::exchange(phase, list_cells(driver.world(), origin));
    if (is_oscillator) changes.add(before, phase);
  }

  // A pattern that depends on an edge or crosses one has no shape of its own.
  if (grid == Grid::plane() || !identity.apgcode.empty()) {
    identity.symmetry = symmetry_of(first, namer);
    identity.mod = mod;
  }
  if (use) use->describe(identity);
  if (!is_oscillator) return;
  const CellsByPeriod cells = changes.by_period(first);
  add_cell_periods(identity, cells);
  if (const auto map = period_map_of(cells)) identity.period_map = map->moved(origin).on(grid);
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
