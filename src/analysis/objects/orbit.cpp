#include "analysis/objects/orbit.hpp"

#include <cassert>
#include <limits>

#include "support/big_math.hpp"

namespace lifelab {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

Track::Extent extent_of(const Orbit& orbit, std::int64_t Cell::*axis) {
  Track::Extent extent{
      forever, -forever,
      static_cast<double>(orbit.shift.*axis) / static_cast<double>(orbit.period())};
  for (std::int64_t time = 0; time < orbit.period(); ++time) {
    const Box box = box_of(orbit.phases[time]);
    const double travelled = extent.speed * static_cast<double>(time);
    extent.low = std::min(extent.low, static_cast<double>(box.first.*axis) - travelled);
    extent.high = std::max(extent.high, static_cast<double>(box.last.*axis) - travelled);
  }
  return extent;
}

Encounter overlap(const Track::Extent& a, const Track::Extent& b, double reach) {
  const double least = b.low - a.high - reach;  // the distance `a` must gain on `b`
  const double most = b.high - a.low + reach;
  const double speed = a.speed - b.speed;
  if (speed > 0) return {least / speed, most / speed};
  if (speed < 0) return {most / speed, least / speed};
  return least <= 0 && most >= 0 ? Encounter{-forever, forever} : Encounter{forever, -forever};
}

}  // namespace

Cells Orbit::at(std::int64_t time) const {
  const std::int64_t turns = floor_div(time, period());
  return moved(phases[time - turns * period()], turns * shift);
}

std::optional<Orbit> find_orbit(const Cells& cells, const Stepper& stepper, bool is_odd,
                                std::int64_t longest, const AnalysisContext* context) {
  assert(!cells.empty());
  constexpr std::size_t most_cells = 1 << 23;  // in all phases together
  Orbit orbit{.phases = {cells}, .shift = {}, .starts_odd = is_odd};
  // A range rule is stepped by an engine, which is slow to set up.
  std::optional<Simulation> simulation;
  if (RuleDefinition::of(stepper.rule()).range_rule)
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

Track::Track(const Orbit& orbit) : x(extent_of(orbit, &Cell::x)), y(extent_of(orbit, &Cell::y)) {}

Track Track::moved(const Cell& by, std::int64_t delay) const {
  const auto move = [delay](Extent& extent, std::int64_t cells) {
    const double distance = static_cast<double>(cells) - extent.speed * static_cast<double>(delay);
    extent.low += distance;
    extent.high += distance;
  };
  Track track = *this;
  move(track.x, by.x);
  move(track.y, by.y);
  return track;
}

Box Track::swept(std::int64_t from, std::int64_t to) const {
  const auto cells_of = [&](const Extent& extent) {
    const auto [least, most] = std::minmax(
        {extent.speed * static_cast<double>(from), extent.speed * static_cast<double>(to)});
    // Rounded outward, without a call to the maths library.
    return std::pair{static_cast<std::int64_t>(extent.low + least) - 1,
                     static_cast<std::int64_t>(extent.high + most) + 1};
  };
  const auto [left, right] = cells_of(x);
  const auto [top, bottom] = cells_of(y);
  return {{left, top}, {right, bottom}};
}

std::optional<Encounter> encounter(const Track& a, const Track& b, int reach) {
  constexpr double slack = 0.5;  // far more than any rounding
  const Encounter in_x = overlap(a.x, b.x, reach + slack);
  const Encounter in_y = overlap(a.y, b.y, reach + slack);
  const Encounter both{std::max(in_x.begin, in_y.begin), std::min(in_x.end, in_y.end)};
  return both.begin <= both.end ? std::optional{both} : std::nullopt;
}

}  // namespace lifelab
