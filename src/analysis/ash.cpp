// Finds when a world became ash, by running its ships backward.
#include <numeric>
#include <utility>

#include "analysis/constellation.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

/// Whether the cells around `ship` fail to follow their orbits from `time` to the next generation.
bool is_disturbed(const Constellation& ash, const Stepper& stepper, const Body& ship,
                  std::span<const Body* const> near, const BigInt& time) {
  const Offset from = ash.place_at(ship, time);
  const auto together = [&](const BigInt& when) {
    Cells cells = ash.cells_at(ship, when, from);
    for (const Body* body : near)
      std::ranges::copy(ash.cells_at(*body, when, from), std::back_inserter(cells));
    return in_order(std::move(cells));
  };
  const Box area = box_of(ash.cells_at(ship, time, from)).widened(stepper.rule().range());
  const auto cropped = [&](Cells cells) {
    std::erase_if(cells, [&](const Cell& cell) { return !area.contains(cell); });
    return cells;
  };
  const bool is_odd = ship.orbit->is_odd_at((time % 2).to_int64());
  return cropped(stepper.next(together(time), is_odd)) != cropped(together(time + 1));
}

/// Rewinds `ship`, and returns the last time it would have disturbed a body, or else `after`.
BigInt last_meeting(const Constellation& ash, const Stepper& stepper, const Body& ship,
                    const BigInt& after) {
  struct Passing {
    const Body* body;
    BigInt first;
    BigInt last;
  };
  std::vector<Passing> passings;
  for (const Body& other : ash.bodies()) {
    const auto meeting = ash.meeting(ship, other);
    if (!meeting || ship.track.keeps_pace_with(other.track)) continue;
    const Passing passing{&other, std::max(meeting->first, after + 1),
                          std::min<BigInt>(meeting->last, -1)};
    if (passing.first <= passing.last) passings.push_back(passing);
  }
  std::ranges::sort(passings, std::greater{}, &Passing::last);
  BigInt time;
  for (const Passing& passing : passings) {
    for (time = std::min(time, passing.last); time >= passing.first; --time) {
      std::vector<const Body*> near;
      for (const Passing& other : passings) {
        if (other.last < time) break;
        if (other.first <= time) near.push_back(other.body);
      }
      if (is_disturbed(ash, stepper, ship, near, time)) return time;
    }
  }
  return after;
}

}  // namespace

BigInt Constellation::period() const {
  BigInt common = 1;
  for (const Body& body : std::span{bodies()}.subspan(ships().size())) {
    const std::int64_t own = body.orbit->period();
    common *= own / std::gcd(own, (common % own).to_int64());
  }
  return common;
}

// Running the bodies backward predicts each earlier generation, back to their last meeting. Once
// the real run matches the prediction it keeps matching, so bisection finds the first match.
World Constellation::first_generation(std::span<const World> history,
                                      const AnalysisContext& context) const {
  const BigInt now = world_.generation();
  const Stepper stepper{world_.rule()};
  BigInt met = history.front().generation() - now - 1;
  for (const Body& ship : ships()) {
    context.check();
    met = last_meeting(*this, stepper, ship, met);
  }
  const auto is_stable = [&](const World& world) {
    const BigInt time = world.generation() - now;
    const World live = without_annotations(world);
    return time > met && live.population() == population_at(time) && live == world_at(time);
  };
  auto latest = history.rbegin();
  while (latest + 1 != history.rend() && is_stable(latest[1])) ++latest;
  World stable = *latest;
  if (latest + 1 == history.rend()) return stable;
  for (World before = latest[1]; stable.generation() - before.generation() > 1;) {
    const World middle = context.run(before, context.step_between(before, stable));
    (is_stable(middle) ? stable : before) = middle;
  }
  return stable;
}

}  // namespace lifelab
