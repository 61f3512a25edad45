#include "construction/pairings.hpp"

#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_set>

#include "support/big_math.hpp"
#include "support/side_by_side.hpp"

namespace lifelab {
namespace {

constexpr double most_placements = 1e6;

std::optional<Encounter> encounter_of(const Mover& a, const Mover& b, const Stepper& stepper) {
  return encounter(a.track(), b.track(), stepper.reach());
}

/// The placements of `other` against a ship in its first phase. Waiting until both repeat moves
/// `other` by `drift`, so only one drift's length of positions along its major axis is distinct.
/// Waiting for the ship alone leaves only `phases` distinct phases.
struct PlacementSpace {
  PlacementSpace(const Course& ship, const Course& second, const Stepper& stepper)
      : other(&second), phases(std::gcd(ship.orbit.period(), second.orbit.period())) {
    const Cell drift = ship.orbit.period() / phases * second.orbit.shift -
                       second.orbit.period() / phases * ship.orbit.shift;
    is_steep = std::abs(drift.y) > std::abs(drift.x);
    length = std::abs(is_steep ? drift.y : drift.x);
    if (length != 0)
      slope = static_cast<double>(is_steep ? drift.x : drift.y) /
              static_cast<double>(is_steep ? drift.y : drift.x);
    for (const Track& track : {ship.track, second.track})
      reach += (track.x.high - track.x.low + track.y.high - track.y.low) / 2;
    reach += 4 * stepper.rule().range() + 4;
  }

  /// Calls `visit(mover)` for each lane that passes near the ship, in one of `rows()` timings.
  void for_each_lane(const Course& ship, std::int64_t row, const auto& visit) const {
    const Track track = Mover{other, {}, row / length}.track();
    const auto gap = [](const Track::Extent& a, const Track::Extent& b) {
      return std::llround((a.low + a.high - b.low - b.high) / 2);
    };
    const Cell level{gap(ship.track.x, track.x), gap(ship.track.y, track.y)};
    const std::int64_t along = row % length;
    const double middle = slope * static_cast<double>(along);
    for (auto lane = std::llround(middle - reach); lane <= std::llround(middle + reach); ++lane)
      visit(Mover{other, level + (is_steep ? Cell{lane, along} : Cell{along, lane}), row / length});
  }
  [[nodiscard]] std::int64_t rows() const { return phases * length; }

  const Course* other;
  std::int64_t phases;
  bool is_steep = false;
  std::int64_t length = 0;
  double slope = 0;
  double reach = 0;
};

std::optional<Pairing> pairing_with(const Course& ship, Mover other, const Stepper& stepper) {
  const Mover first{&ship, {}, 0};
  const auto contact =
      first_contact(first, other, stepper, std::numeric_limits<std::int64_t>::max());
  if (!contact || (stepper.blinks() && other.phase % 2 != 0)) return std::nullopt;
  const std::int64_t apart = std::llround(encounter_of(first, other, stepper)->begin) - 2;
  const std::int64_t turns = floor_div(apart, ship.orbit.period());
  other.phase += turns * ship.orbit.period();
  other.place = other.place - turns * ship.orbit.shift;
  return Pairing{{first, other}, *contact - turns * ship.orbit.period()};
}

}  // namespace

std::vector<Course> courses_of(const Cells& cells, const Namer& namer) {
  const auto from_first = [](const Cells& phase) { return moved(phase, -1 * phase.front()); };
  std::vector<Course> courses;
  std::unordered_set<Cells> seen;
  for (const Orientation& orientation : namer.orientations()) {
    const Cells image = image_of(cells, orientation);
    if (seen.contains(from_first(image))) continue;
    const auto orbit = find_orbit(image, namer.stepper(), false, longest_course_period);
    if (!orbit && courses.empty()) break;
    if (!orbit) continue;  // a rule table may lack the symmetry
    for (std::int64_t time = 0; time < orbit->period(); time += namer.stepper().blinks() ? 2 : 1)
      seen.insert(from_first(orbit->phases[time]));
    courses.push_back({*orbit, Track{*orbit}});
  }
  return courses;
}

Cells cells_of_movers(std::span<const Mover> movers, std::int64_t time) {
  Cells cells;
  for (const Mover& mover : movers) std::ranges::copy(mover.at(time), std::back_inserter(cells));
  return in_order(std::move(cells));
}

std::optional<std::int64_t> first_contact(const Mover& a, const Mover& b, const Stepper& stepper,
                                          std::int64_t end) {
  auto near = encounter_of(a, b, stepper);
  if (!near) return std::nullopt;
  if (std::isinf(near->begin)) {
    const std::int64_t cycle = std::lcm(a.course->orbit.period(), b.course->orbit.period());
    near = {static_cast<double>(-cycle), 0};
  }
  const std::array both{a, b};
  end = std::min<std::int64_t>(end, std::llround(near->end) + 1);
  for (std::int64_t time = std::llround(near->begin); time < end; ++time) {
    const bool is_odd = time % 2 != 0;
    const Box one = box_of(a.at(time)).widened(stepper.reach());
    const Box two = box_of(b.at(time));
    if (!Box{one.first - two.last, one.last - two.first}.contains({})) continue;  // out of reach
    if (overlap(a.at(time), b.at(time))) return time;
    if (stepper.next(cells_of_movers(both, time), is_odd) != cells_of_movers(both, time + 1))
      return time;
  }
  return std::nullopt;
}

std::vector<Pairing> pairings_of(const Course& ship, std::span<const Course> others,
                                 const Namer& namer, unsigned threads, const Control& control) {
  std::vector<PlacementSpace> spaces;
  double placements = 0;
  for (const Course& other : others) {
    const PlacementSpace& space = spaces.emplace_back(ship, other, namer.stepper());
    placements += static_cast<double>(space.rows()) * 2 * space.reach;
  }
  if (placements > most_placements) {
    throw Error(
        fmt::format("these objects have about {:.0f} placements to try; the limit is {:.0f}",
                    placements, most_placements));
  }
  std::vector<Pairing> distinct;
  std::unordered_set<Word> seen;
  for (const PlacementSpace& space : spaces) {
    std::vector<std::vector<std::pair<Word, Pairing>>> rows(space.rows());
    const auto try_row = [&](std::uint64_t row, unsigned /*thread*/, const std::stop_token& stop) {
      space.for_each_lane(ship, static_cast<std::int64_t>(row), [&](const Mover& other) {
        if (stop.stop_requested()) return;
        if (const auto pair = pairing_with(ship, other, namer.stepper()))
          rows[row].emplace_back(shape_key(cells_of_movers(pair->movers, pair->contact), namer),
                                 *pair);
      });
    };
    side_by_side(rows.size(), threads, try_row, control.stop, [&] { control.report({}); });
    control.check({});
    for (const auto& row : rows) {
      for (const auto& [key, pair] : row) {
        if (seen.insert(key).second) distinct.push_back(pair);
      }
    }
  }
  return distinct;
}

Word shape_key(const Cells& cells, const Namer& namer) {
  Word least = ~Word{0};
  for (const Orientation& orientation : namer.orientations()) {
    Cell first{0, std::numeric_limits<std::int64_t>::max()};
    for (const Cell& cell : cells) first = std::min(first, orientation.of(cell));
    Word sum = 0;
    for (const StateCell& cell : cells) {
      const auto [x, y] = orientation.of(cell) - first;
      sum += mix(mix(static_cast<Word>(((y << 28) + x) * most_states + cell.state)));
    }
    least = std::min(least, sum);
  }
  return least;
}

std::optional<std::vector<Cell>> arena_soup(const Cells& cells) {
  const Box box = box_of(cells);
  if (!Box{{}, {400, 400}}.contains(box.last - box.first)) return std::nullopt;
  std::vector<Cell> soup;
  soup.reserve(cells.size());
  for (const Cell& cell : cells) soup.push_back(cell - box.first);
  return soup;
}

}  // namespace lifelab
