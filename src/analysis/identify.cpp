#include <algorithm>
#include <numeric>
#include <utility>

#include <lifelab/census.hpp>
#include <lifelab/identify.hpp>

#include "analysis/objects/naming.hpp"
#include "analysis/objects/objects.hpp"
#include "analysis/statistics/statistics.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

using Kind = Identity::Kind;

void set_motion(Identity& identity, const Cycle& cycle) {
  identity.period = cycle.period.to_int64();
  identity.dx = cycle.shift.dx.to_int64();
  identity.dy = cycle.shift.dy.to_int64();
  if (cycle.moves()) identity.speed = speed_of(identity.dx, identity.dy, *identity.period);
}

/// Empty if the pattern's cycle depends on the edges of its grid.
std::string apgcode_of(const World& world, const Cycle& cycle, const ObjectCounts& objects,
                       const AnalysisContext& context) {
  if (objects.contains(std::string{edge_bound_code})) return "";
  const bool is_on_plane = world.grid() == Grid::plane();
  if (is_on_plane && objects.size() == 1) {
    // A single object already has its code, unless it was oversized.
    const auto& [code, count] = *objects.begin();
    if (count == 1 && code.starts_with('x')) return code;
  }
  const auto orbit = find_orbit(world, cycle.period, &context);
  if (orbit && orbit->period() == cycle.period && orbit->moves() == cycle.moves())
    return Namer{world.rule()}.apgcode(*orbit);
  return is_on_plane ? oversized_code(cycle.period, cycle.moves(), world.population()) : "";
}

/// The cycle of the whole world, if it has one. Ash whose bodies all have the same velocity has one
/// too, though its period may have been too long for a probe to see.
std::optional<Cycle> whole_cycle(const Settling& settled) {
  if (settled.cycle()) return settled.cycle();
  const auto& bodies = settled.ash()->bodies();
  std::int64_t period = 1;
  for (const Body& body : bodies) {
    if (!body.track.keeps_pace_with(bodies.front().track) || period > 1LL << 36)
      return std::nullopt;
    period = std::lcm(period, body.orbit->period());
  }
  const Orbit& any = *bodies.front().orbit;
  const Cell shift = period / any.period() * any.shift;
  return Cycle{period, {shift.x, shift.y}};
}

Identity identify_stable(const World& start, const Settling& settled) {
  const World stable = settled.world();
  const ObjectCounts objects = objects_of(settled).value_or(ObjectCounts{});
  Identity identity{.objects = ranked(objects, start.rule())};
  const auto cycle =
      stable.generation() == start.generation() ? whole_cycle(settled) : std::nullopt;
  if (cycle) {
    identity.kind = cycle->period == 1 ? Kind::still_life : Kind::oscillator;
    if (cycle->moves()) identity.kind = Kind::spaceship;
    set_motion(identity, *cycle);
    identity.apgcode = apgcode_of(start, *cycle, objects, settled.context());
    identity.name = object_name(identity.apgcode, start.rule());
    add_statistics(identity, start, settled.context());
    return identity;
  }
  identity.kind = Kind::settles;
  identity.period = settled.period()->to_int64();
  identity.lifespan = stable.generation() - start.generation();
  identity.final_population = stable.population();
  return identity;
}

/// Either end of a wick can look like its source. If one is stationary, the other gives the speed,
/// and the period is the one in which every cell recurs with one end or the other.
void add_stretching(Identity& identity, const Growth& growth, const AnalysisContext& context) {
  if (growth.shifts.size() != 2) return;
  const Cell shift = growth.shifts.back();
  const World& now = growth.world;
  const auto recurs = [&](const Cycle& part) {
    return part.period % identity.period.value_or(1) == 0 &&
           (context.run(now, part.period) - now - now.moved(part.shift)).empty();
  };
  set_motion(identity, shortest({growth.recurrence, {shift.x, shift.y}}, recurs));
}

/// If it is stopped, `identity` is left without a kind of growth.
void add_growth(Identity& identity, const Growth& growth, const AnalysisContext& context) {
  using Way = Identity::Growth;
  if (!growth.is_linear) {
    identity.growth = Way::quadratic;
    return;
  }
  std::string code = common_growth_code(growth, context);
  identity.emits = emissions_of(growth, context);
  if (identity.emits.empty()) add_stretching(identity, growth, context);
  identity.apgcode = std::move(code);
  identity.growth = Way::linear;
  if (identity.emits.empty() || growth.sources.size() != 1) return;
  const GrowthSource& source = growth.sources.front();
  const std::int64_t periods = growth.recurrence / source.period;
  set_motion(identity, {source.period, {source.shift.x / periods, source.shift.y / periods}});
  const bool all_fly = std::ranges::all_of(
      identity.emits, [](const Emission& each) { return each.dx != 0 || each.dy != 0; });
  if (source.shift != Cell{}) {
    identity.growth = all_fly ? Way::rake : Way::puffer;
  } else if (all_fly) {
    identity.growth = Way::gun;
  }
}

}  // namespace

Identity identify(const World& world, const BigInt& limit, const SimulationOptions& options,
                  const Control& control) {
  if (const World live = without_annotations(world); live.rule() != world.rule())
    return identify(live, limit, options, control);
  // Many soups explode under multi-state and range rules, whose engines would take hours to reach
  // the limit.
  const int range = world.rule().range();
  const int most_new_cells = std::max(200'000, 32 * range * range);
  Settling::Settings settings{.limit = limit};
  if (!is_two_state_3x3(world.rule()) && !world.grid().is_finite())
    settings.largest = 2 * world.population() + most_new_cells;
  Settling settling{{world}, settings, {options, control}};
  if (world.empty() && !RuleDefinition::of(world.rule()).fills_empty_space())
    return {.kind = Kind::empty};
  settling.search();
  Identity identity;
  if (const auto& growth = settling.growth())
    identity = {.kind = Kind::grows, .period = growth->period()};
  try {
    if (settling.growth()) add_growth(identity, *settling.growth(), settling.context());
    if (settling.is_stable()) identity = identify_stable(world, settling);
    if (identity.name.empty())
      identity.name = pattern_name(world, identity.period, settling.context());
  } catch (const StoppedError&) {
    if (!control.is_stopped()) throw;  // otherwise keep the results found so far
  } catch (const MemoryError&) {
    if (!settling.growth()) throw;
  }
  identity.generations = settling.generations_run();
  return identity;
}

Census census(const World& world, const BigInt& limit, const SimulationOptions& options,
              const Control& control) {
  const World live = without_annotations(world);
  require_empty_space(live.rule());
  Settling settling{{live}, {.limit = limit}, {options, control}};
  settling.search();
  if (settling.growth()) throw Error("the pattern grows forever, so it has no ash to count");
  if (settling.is_stable()) {
    const auto objects = objects_of(settling);
    if (!objects) throw Error("the ash is too large or too far apart to be counted");
    return {.rule = live.rule(), .objects = ranked(*objects, live.rule())};
  }
  if (control.is_stopped()) throw StoppedError{};
  throw Error(fmt::format(
      "the pattern is not known to be stable after {} generations, so it has no ash to count",
      settling.generations_run()));
}

}  // namespace lifelab
