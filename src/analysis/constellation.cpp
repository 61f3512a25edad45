#include "analysis/constellation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <utility>

#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

std::int64_t whole_generations(double time) {
  return static_cast<std::int64_t>(std::clamp(time, -0x1p62, 0x1p62));
}

const Cells& phase_at(const Body& body, const BigInt& time) {
  return body.orbit->phases[floor_mod(time, body.orbit->period()).to_int64()];
}

}  // namespace

Constellation::Constellation(World setting, std::vector<Body> bodies, std::vector<Offset> origins)
    : world_(std::move(setting)), origins_(std::move(origins)), bodies_(std::move(bodies)) {
  const auto moves = [](const Body& body) { return body.orbit->moves(); };
  ship_count_ = std::partition(bodies_.begin(), bodies_.end(), moves) - bodies_.begin();
}

// The envelope is every cell that is occupied at some time in one period. If each cluster of it is
// periodic by itself, the clusters have kept out of each other's reach for a whole period.
// Stationary clusters then stay apart forever, so only the ships' paths need checking.
std::optional<Constellation> Constellation::of(const World& world, std::int64_t longest_period,
                                               const AnalysisContext& context) {
  if (world.population() > most_listed_cells) return std::nullopt;
  const World envelope = envelope_of(world, longest_period, context);
  if (envelope.population() > most_listed_cells) return std::nullopt;
  context.check_room(world.population() + envelope.population());
  std::vector<Body> bodies;
  std::vector<Offset> origins;
  BodyFinder finder{world, longest_period, context};
  for (const World& island : islands_of(envelope, context)) {
    const Window bounds = *island.bounds();
    const Offset origin{bounds.x, bounds.y};
    for (const Cells& cluster : clusters_of(list_cells(world.cropped(bounds), origin),
                                            list_cells(island, origin), reach_of(world.rule()))) {
      context.check();
      auto body = finder.find(cluster);
      if (!body) return std::nullopt;
      body->island = origins.size();
      bodies.push_back(std::move(*body));
    }
    origins.push_back(origin);
  }
  Constellation all{world, std::move(bodies), std::move(origins)};
  all.time_apart_ = longest_period;
  return all;
}

std::optional<Constellation::Meeting> Constellation::meeting(const Body& a, const Body& b) const {
  std::int64_t period = 0;
  BigInt turns;
  Track track = b.track;
  if (a.island != b.island) {
    // Tracks are too imprecise at such distances. So advance by whole periods, which is exact,
    // until the two are level. If they are still far apart then, they never meet.
    period = a.orbit->period() * b.orbit->period();
    const Cell gain = b.orbit->period() * a.orbit->shift - a.orbit->period() * b.orbit->shift;
    BigInt dx = origins_[b.island].dx - origins_[a.island].dx;
    BigInt dy = origins_[b.island].dy - origins_[a.island].dy;
    if (gain != Cell{}) turns = std::abs(gain.x) > std::abs(gain.y) ? dx / gain.x : dy / gain.y;
    dx -= turns * gain.x;
    dy -= turns * gain.y;
    if (std::max({dx, -dx, dy, -dy}) > power_of_two(48)) return std::nullopt;
    track = track.moved({dx.to_int64(), dy.to_int64()});
  }
  const auto near = encounter(a.track, track, reach_of(world_.rule()));
  if (!near) return std::nullopt;
  return Meeting{turns * period + whole_generations(std::ceil(near->begin)),
                 turns * period + whole_generations(std::floor(near->end))};
}

std::optional<BigInt> Constellation::time_to_meeting(const BigInt& least,
                                                     const AnalysisContext& context) const {
  std::optional<BigInt> soonest;
  for (const Body& ship : ships()) {
    context.check();
    for (const Body& other : std::span{&ship + 1, bodies_.data() + bodies_.size()}) {
      const auto next = meeting(ship, other);
      if (!next || next->last < time_apart_) continue;
      const bool is_fully_checked =
          ship.track.keeps_pace_with(other.track) &&
          std::lcm(ship.orbit->period(), other.orbit->period()) <= time_apart_;
      if (is_fully_checked) continue;
      if (next->first < least) return BigInt{0};
      if (!soonest || next->first < *soonest) soonest = next->first;
    }
  }
  return soonest;
}

std::optional<BigInt> Constellation::time_to_edge(const Grid& grid) const {
  // While the outermost cells stay dead, it does not matter how the edges are joined.
  const int margin = grid.kind() == Grid::Kind::box ? 0 : world_.rule().range();
  std::optional<BigInt> soonest;
  for (const Body& body : bodies_) {
    const Orbit& orbit = *body.orbit;
    const auto approach = [&](std::int64_t side, const BigInt& first, const BigInt& last,
                              std::int64_t shift) {
      const BigInt before = first + side / 2 - margin;
      const BigInt after = side - side / 2 - 1 - margin - last;
      const bool is_at_edge = before < 0 || after < 0;
      if (side == 0 || (shift == 0 && !is_at_edge)) return;
      const BigInt turns = is_at_edge ? 0 : (shift < 0 ? before : after) / std::abs(shift);
      if (!soonest || turns * orbit.period() < *soonest) soonest = turns * orbit.period();
    };
    const Offset place = place_at(body, 0);
    for (const Cells& phase : orbit.phases) {
      const auto [first, last] = box_of(phase);
      approach(grid.width(), place.dx + first.x, place.dx + last.x, orbit.shift.x);
      approach(grid.height(), place.dy + first.y, place.dy + last.y, orbit.shift.y);
    }
  }
  return soonest;
}

Offset Constellation::place_at(const Body& body, const BigInt& time) const {
  const Orbit& orbit = *body.orbit;
  const BigInt turns = (time - floor_mod(time, orbit.period())) / orbit.period();
  const Offset& origin = origins_[body.island];
  return {origin.dx + body.place.x + turns * orbit.shift.x,
          origin.dy + body.place.y + turns * orbit.shift.y};
}

Cells Constellation::cells_at(const Body& body, const BigInt& time, const Offset& from) const {
  const Offset place = place_at(body, time);
  return moved(phase_at(body, time),
               {(place.dx - from.dx).to_int64(), (place.dy - from.dy).to_int64()});
}

std::uint64_t Constellation::population_at(const BigInt& time) const {
  std::uint64_t population = 0;
  for (const Body& body : bodies_) population += phase_at(body, time).size();
  return population;
}

World Constellation::world_at(const BigInt& time) const {
  // A list can only hold cells that are near each other, so each huge square gets its own list.
  const auto rounded = [](const BigInt& position) { return (position + (1LL << 39)) >> 40 << 40; };
  std::map<std::pair<BigInt, BigInt>, Cells> lists;
  for (const Body& body : bodies_) {
    const Offset place = place_at(body, time);
    const Offset centre{rounded(place.dx), rounded(place.dy)};
    std::ranges::copy(cells_at(body, time, centre),
                      std::back_inserter(lists[{centre.dx, centre.dy}]));
  }
  World all = world_of({}, world_.with_generation(world_.generation() + time));
  for (const auto& [centre, cells] : lists)
    all |= world_of(cells, all).moved(centre.first, centre.second);
  return all;
}

}  // namespace lifelab
