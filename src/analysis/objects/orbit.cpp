#include "analysis/objects/orbit.hpp"

#include <cassert>

#include "support/big_math.hpp"

namespace lifelab {

Cells Orbit::at(std::int64_t time) const {
  const std::int64_t turns = floor_div(time, period());
  return moved(phases[time - turns * period()], turns * shift);
}

std::optional<Orbit> find_orbit(const Cells& cells, const Stepper& stepper, bool is_odd,
                                std::int64_t longest, const AnalysisContext* context) {
  assert(!cells.empty());
  constexpr std::size_t most_cells = 1 << 23;  // in all phases together
  Orbit orbit{.phases = {cells}, .shift = {}, .starts_odd = is_odd};
  // Lists are quickest for small objects, but only a rule with a table can step them.
  std::optional<Simulation> simulation;
  if (!stepper.has_table())
    simulation.emplace(world_of(cells, World{}.with_rule(stepper.rule())),
                       SimulationOptions{.threads = 1});
  for (std::size_t held = cells.size(); orbit.period() <= longest && held <= most_cells;) {
    if (context != nullptr && held > 4096) {  // small orbits are common, and finish quickly
      context->check();
      context->check_room(held);
    }
    if (simulation) simulation->advance(1);
    Cells next = simulation
                     ? list_cells(simulation->world())
                     : stepper.next(orbit.phases.back(), orbit.is_odd_at(orbit.period() - 1));
    if (next.empty()) break;
    orbit.shift = next.front() - cells.front();
    const auto is_shifted = [&](const StateCell& now, const StateCell& then) {
      return now - then == orbit.shift && now.state == then.state;
    };
    const bool has_background = !stepper.blinks() || orbit.period() % 2 == 0;
    if (has_background && std::ranges::equal(next, cells, is_shifted)) return orbit;
    held += next.size();
    orbit.phases.push_back(std::move(next));
  }
  return std::nullopt;
}

std::optional<Orbit> find_orbit(const World& world, const BigInt& longest,
                                const AnalysisContext* context) {
  const auto bounds = world.bounds();
  if (!bounds || !is_listable(world) || RuleDefinition::of(world.rule()).fills_empty_space())
    return std::nullopt;
  if (context != nullptr) context->check_room(world.population());
  return find_orbit(list_cells(world, {bounds->x, bounds->y}), Stepper{world.rule()},
                    is_odd(world.generation()),
                    std::clamp<BigInt>(longest, 0, power_of_two(62)).to_int64(), context);
}

}  // namespace lifelab
