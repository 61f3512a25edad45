#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include <lifelab/census.hpp>
#include <lifelab/identify.hpp>

#include "analysis/emissions.hpp"
#include "analysis/growth_code.hpp"
#include "analysis/objects/naming.hpp"
#include "analysis/objects/objects.hpp"
#include "analysis/objects/states.hpp"
#include "analysis/statistics/statistics.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {
namespace {

using Kind = Identity::Kind;

std::string speed_of(std::int64_t dx, std::int64_t dy, std::int64_t period) {
  const std::int64_t common = std::gcd(std::gcd(dx, dy), period);
  const std::int64_t along = std::max(std::abs(dx), std::abs(dy)) / common;
  const std::int64_t across = std::min(std::abs(dx), std::abs(dy)) / common;
  const std::string per = period == common ? "c" : fmt::format("c/{}", period / common);
  if (across != 0 && across != along) return fmt::format("({},{}){} oblique", along, across, per);
  return fmt::format("{}{} {}", along == 1 ? "" : std::to_string(along), per,
                     across == 0 ? "orthogonal" : "diagonal");
}

/// Empty for a pattern whose cycle depends on the edges of its grid.
std::string apgcode_of(const World& world, const Cycle& cycle, const ObjectCounts& objects,
                       const AnalysisContext& context) {
  const bool is_on_plane = world.grid() == Grid::plane();
  if (!is_two_state_3x3(world.rule())) {
    const auto code = layered_apgcode(world.on(Grid::plane()), cycle.period, &context);
    const std::string prefix =
        apgcode_prefix(cycle.period, cycle.shift != Offset{}, world.population());
    return code && code->starts_with(prefix) ? *code : "";
  }
  if (is_on_plane && objects.size() == 1) {
    // A single object already has its code, unless it was oversized.
    const auto& [code, count] = *objects.begin();
    if (count == 1 && code.starts_with('x')) return code;
  }
  const bool moves = cycle.shift != Offset{};
  const Namer namer{world.rule()};
  const Window bounds = *world.bounds();
  const std::int64_t period = cycle.period.to_int64();
  std::optional<Orbit> orbit;
  if (is_listable(world)) {
    context.check_room(world.population());
    orbit = find_orbit(list_cells(world, {bounds.x, bounds.y}), namer.stepper(),
                       is_odd(world.generation()), period, &context);
  }
  if (orbit && orbit->period() == period && orbit->moves() == moves) return namer.apgcode(*orbit);
  return is_on_plane ? oversized_code(cycle.period, moves, world.population()) : "";
}

Identity identify_periodic(const World& world, const Cycle& cycle, const ObjectCounts& objects,
                           const AnalysisContext& context) {
  Identity identity{.kind = Kind::oscillator,
                    .period = cycle.period.to_int64(),
                    .dx = cycle.shift.dx.to_int64(),
                    .dy = cycle.shift.dy.to_int64(),
                    .apgcode = apgcode_of(world, cycle, objects, context)};
  identity.name = object_name(identity.apgcode, world.rule());
  if (cycle.shift != Offset{}) {
    identity.kind = Kind::spaceship;
    identity.speed = speed_of(identity.dx, identity.dy, *identity.period);
  } else if (cycle.period == 1) {
    identity.kind = Kind::still_life;
  }
  return identity;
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

/// If no objects are listed, nothing else would show that the remainder is a spaceship.
void add_later_flight(Identity& identity, const Settling& settled) {
  const auto& cycle = settled.cycle();
  if (!cycle || cycle->shift == Offset{}) return;
  identity.period = cycle->period.to_int64();
  identity.dx = cycle->shift.dx.to_int64();
  identity.dy = cycle->shift.dy.to_int64();
  identity.speed = speed_of(identity.dx, identity.dy, *identity.period);
}

/// Other rules with B0 have a background instead, so an empty world stays empty.
bool fills_empty_space(const Rule& rule) {
  const RangeRule* ranged = range_rule_of(rule);
  return ranged != nullptr && has_count(ranged->births, 0);
}

Identity identify_stable(const World& start, const Settling& settled) {
  const World stable = settled.world();
  const auto cycle =
      stable.generation() == start.generation() ? whole_cycle(settled) : std::nullopt;
  Identity identity{.kind = Kind::settles,
                    .period = settled.period()->to_int64(),
                    .lifespan = stable.generation() - start.generation(),
                    .final_population = stable.population()};
  const ObjectCounts objects = !is_two_state_3x3(start.rule())
                                   ? ObjectCounts{}
                                   : objects_of(settled).value_or(ObjectCounts{});
  if (cycle) {
    identity = identify_periodic(start, *cycle, objects, settled.context());
  } else if (!is_two_state_3x3(start.rule())) {
    add_later_flight(identity, settled);
  }
  identity.objects = ranked(objects, start.rule());
  if (objects.contains(std::string{edge_bound_code})) identity.apgcode = identity.name = "";
  if (cycle) add_statistics(identity, start, settled.context());
  return identity;
}

/// The `shift` of a recurrence must scale to a whole number of cells in `period`.
void set_motion(Identity& identity, std::int64_t period, const Cell& shift, const Growth& growth) {
  identity.period = period;
  identity.dx = shift.x / (growth.recurrence / period);
  identity.dy = shift.y / (growth.recurrence / period);
  if (shift != Cell{}) identity.speed = speed_of(identity.dx, identity.dy, period);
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
  const Cycle cycle = shortest({growth.recurrence, {shift.x, shift.y}}, recurs);
  set_motion(identity, cycle.period.to_int64(), shift, growth);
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
  const Motion::Source& source = growth.sources.front();
  set_motion(identity, source.period, source.shift, growth);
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
  // Multi-state and range rules have no growth detection, so an explosion would run to the limit.
  const int range = world.rule().range();
  const int most_new_cells = std::max(200'000, 32 * range * range);
  Settling::Plan plan{.limit = limit};
  if (!is_two_state_3x3(world.rule()) && !world.grid().is_finite())
    plan.largest = 2 * world.population() + most_new_cells;
  Settling settling{{world}, plan, {options, control}};
  if (world.empty() && !fills_empty_space(world.rule())) return {.kind = Kind::empty};
  settling.search();
  Identity identity;
  if (const auto& growth = settling.growth())
    identity = {.kind = Kind::grows, .period = growth->period()};
  try {
    if (settling.growth()) add_growth(identity, *settling.growth(), settling.context());
    if (settling.is_stable()) identity = identify_stable(world, settling);
    if (identity.name.empty())
      identity.name = pattern_name(world, identity.period, settling.context());
  } catch (const AnalysisContext::Stopped&) {
    // Keep the results found so far.
  } catch (const MemoryError&) {
    if (!settling.growth()) throw;
  }
  identity.generations = settling.generations_run();
  return identity;
}

Census census(const World& world, const BigInt& limit, const SimulationOptions& options,
              const Control& control) {
  const World live = with_two_states(world, "a census");
  Settling settling{{live}, {.limit = limit}, {options, control}};
  settling.search();
  if (settling.growth()) throw Error("the pattern grows for ever, so it has no ash to count");
  try {
    if (settling.is_stable()) {
      const auto objects = objects_of(settling);
      if (!objects) throw Error("the ash has too many cells, or lies too far apart, to be counted");
      return {.rule = live.rule(), .objects = ranked(*objects, live.rule())};
    }
  } catch (const AnalysisContext::Stopped&) {
    throw StoppedError{};
  }
  if (control.is_stopped()) throw StoppedError{};
  throw Error(fmt::format(
      "the pattern is not known to be stable after {} generations, so it has no ash to count",
      settling.generations_run()));
}

}  // namespace lifelab
