#include "analysis/ash.hpp"

#include <cmath>
#include <numeric>

#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {

Ash::Ash(const World& world, Offset origin, std::vector<Body> bodies)
    : generation_(world.generation()),
      stepper_(world.rule()),
      origin_(std::move(origin)),
      bodies_(std::move(bodies)) {
  const auto moves = [](const Body& body) { return body.orbit->moves(); };
  ship_count_ = std::partition(bodies_.begin(), bodies_.end(), moves) - bodies_.begin();
}

// The envelope is every cell that is live at some time in one period. If each cluster of it is
// periodic by itself, the clusters have kept out of each other's reach for a whole period. Those
// that stand still then keep apart for ever, so only the ships' paths need checking.
std::optional<Ash> Ash::of(const World& world, std::int64_t longest_period,
                           const AnalysisContext& context) {
  if (!is_listable(world)) return std::nullopt;
  const World envelope = envelope_of(world, longest_period, context);
  if (!is_listable(envelope)) return std::nullopt;
  context.check_room(world.population() + envelope.population());
  const Window bounds = world.bounds().value_or(Window{});
  const Offset origin{bounds.x, bounds.y};
  BodyFinder finder{world, longest_period, context};
  std::vector<Body> bodies;
  for (const Cells& cluster :
       clusters_of(list_cells(world, origin), list_cells(envelope, origin))) {
    context.check();
    auto body = finder.find(cluster);
    if (!body) return std::nullopt;
    bodies.push_back(std::move(*body));
  }
  Ash ash{world, origin, std::move(bodies)};
  if (ash.ship_may_collide(longest_period, context)) return std::nullopt;
  return ash;
}

/// Whether a ship could ever come within reach of another body. The next `generations_apart`
/// generations are already known to be safe.
bool Ash::ship_may_collide(std::int64_t generations_apart, const AnalysisContext& context) const {
  for (const Body& ship : ships()) {
    context.check();
    for (const Body& other : std::span{&ship + 1, bodies_.data() + bodies_.size()}) {
      const auto meeting = encounter(ship.track, other.track);
      if (!meeting || meeting->end < static_cast<double>(generations_apart)) continue;
      const bool has_shown_all =
          ship.track.keeps_pace_with(other.track) &&
          std::lcm(ship.orbit->period(), other.orbit->period()) <= generations_apart;
      if (!has_shown_all) return true;
    }
  }
  return false;
}

BigInt Ash::period() const {
  BigInt common = 1;
  for (const Body& body : std::span{bodies_}.subspan(ship_count_)) {
    const std::int64_t own = body.orbit->period();
    common *= own / std::gcd(own, (common % own).to_int64());
  }
  return common;
}

/// Whether the cells about `ship` fail to follow their orbits from `time` to the next generation.
bool Ash::is_disturbed(const Body& ship, std::span<const Body* const> near,
                       std::int64_t time) const {
  const auto together = [&](std::int64_t when) {
    Cells cells = ship.at(when);
    for (const Body* body : near) std::ranges::copy(body->at(when), std::back_inserter(cells));
    return in_order(std::move(cells));
  };
  const Box about = box_of(ship.at(time)).widened(1);
  const auto only_about = [&](Cells cells) {
    std::erase_if(cells, [&](const Cell& cell) { return !about.contains(cell); });
    return cells;
  };
  return only_about(stepper_.next(together(time), ship.orbit->is_odd_at(time))) !=
         only_about(together(time + 1));
}

/// Rewinds `ship`, and gives the last time that it would have disturbed a body, or else `after`.
std::int64_t Ash::last_meeting(const Body& ship, std::int64_t after) const {
  struct Passing {
    const Body* body;
    std::int64_t first;
    std::int64_t last;
  };
  std::vector<Passing> passings;
  for (const Body& other : bodies_) {
    const auto meeting = encounter(ship.track, other.track);
    if (!meeting || ship.track.keeps_pace_with(other.track)) continue;
    const double first = std::ceil(std::max(meeting->begin, static_cast<double>(after + 1)));
    const double last = std::floor(std::min(meeting->end, -1.0));
    if (first <= last)
      passings.push_back(
          {&other, static_cast<std::int64_t>(first), static_cast<std::int64_t>(last)});
  }
  std::ranges::sort(passings, std::greater{}, &Passing::last);
  std::int64_t time = 0;
  for (const Passing& passing : passings) {
    for (time = std::min(time, passing.last); time >= passing.first; --time) {
      std::vector<const Body*> near;
      for (const Passing& other : passings) {
        if (other.last < time) break;
        if (other.first <= time) near.push_back(other.body);
      }
      if (is_disturbed(ship, near, time)) return time;
    }
  }
  return after;
}

bool Ash::matches(const World& world) const {
  const std::int64_t time = (world.generation() - generation_).to_int64();
  Cells cells;
  for (const Body& body : bodies_) std::ranges::copy(body.at(time), std::back_inserter(cells));
  return world.population() == cells.size() &&
         with_cells(world, cells_of(World{cells}.moved(origin_))) == world;
}

// Run backward, the bodies foretell each earlier generation, as far back as their last meeting.
// Once the real run equals what they foretell it stays equal, so bisection finds the first
// generation that does.
World Ash::first_generation(std::span<const World> history, const AnalysisContext& context) const {
  const BigInt start = std::max(history.front().generation() - generation_, -power_of_two(50));
  std::int64_t met = start.to_int64() - 1;
  for (const Body& ship : ships()) {
    context.check();
    met = last_meeting(ship, met);
  }
  const auto is_stable = [&](const World& world) {
    return world.generation() > generation_ + met && matches(world);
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
