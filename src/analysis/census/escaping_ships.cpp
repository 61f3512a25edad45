#include "analysis/census/escaping_ships.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace lifelab {
namespace {

using Layer = Arena::Layer;

/// Odd generations are not checked, and reach one cell further than the even ones.
constexpr int path_margin = out_of_reach;
constexpr int common_ship_rows = 8;
constexpr int lone_ship_rows = 6;
constexpr int longest_ship_period = 64;

bool keep_apart(const EscapingShips::Ship& a, const EscapingShips::Ship& b, std::int64_t now) {
  const auto meeting = encounter(a.track, b.track, out_of_reach - 1);
  if (!meeting || meeting->end < static_cast<double>(now)) return true;
  if (!a.track.keeps_pace_with(b.track)) return false;
  const std::int64_t period = std::lcm(a.entry->orbit.period(), b.entry->orbit.period());
  for (std::int64_t time = now; time < now + period; ++time) {
    const Cells others = b.at(time);
    for (const Cell& cell : a.at(time)) {
      const Box in_reach = Box{cell, cell}.widened(out_of_reach - 1);
      if (std::ranges::any_of(others, [&](const Cell& other) { return in_reach.contains(other); }))
        return false;
    }
  }
  return true;
}

}  // namespace

void EscapingShips::start() {
  ships_.clear();
  examined_ = arena_.touched();
}

/// Nothing moves faster than one cell per generation, so cells outside this box cannot reach the
/// ship in time.
Box EscapingShips::surroundings(const Ship& ship) const {
  return ship.track.swept(arena_.generation(), arena_.generation() + interval)
      .widened(interval + out_of_reach - 1);
}

bool EscapingShips::is_path_clear(const Ship& ship, std::int64_t from, Layer layer) const {
  return all_blocks(arena_.path_of(ship.track, from, path_margin),
                    [&](int strip, int block) { return !arena_.first_cell(layer, strip, block); });
}

template <typename Test>
bool EscapingShips::recall(const Test& must_return) {
  // A ship that was put back may be in reach of another.
  for (auto ship = ships_.begin();
       (ship = std::ranges::find_if(ships_, must_return)) != ships_.end();) {
    if (!arena_.add(ship->at(arena_.generation()))) return false;
    ships_.erase(ship);
  }
  return true;
}

bool EscapingShips::recall_blocked() {
  return recall(
      [this](const Ship& ship) { return !is_path_clear(ship, arena_.generation(), Layer::even); });
}

bool EscapingShips::update() {
  if (!recall(
          [this](const Ship& ship) { return arena_.first_cell(surroundings(ship)).has_value(); }))
    return false;
  // To find escaping ships, check only the awake blocks that have never held a cell. Such a ship
  // keeps entering new blocks, and little else does.
  for (int strip = arena_.first_strip(); strip <= arena_.last_strip(); ++strip) {
    for (Word fresh = arena_.awake()[strip] & ~examined_[strip]; fresh != 0; fresh &= fresh - 1)
      examine(strip, std::countr_zero(fresh));
  }
  return true;
}

void EscapingShips::examine(int strip, int block) {
  const auto seed = arena_.first_cell(Layer::even, strip, block);
  if (!seed) return;
  examined_[strip] |= Word{1} << block;
  // A ship among other cells cannot be removed, but near the border this may be the last chance.
  const bool is_near_border = arena_.is_near_border(strip, block);
  if (is_near_border || arena_.rows_in_use(strip, block) <= lone_ship_rows)
    remove_group(*seed, is_near_border);
}

/// Removes the cluster at `seed` from the arena, if it is a ship that will never meet another
/// removed ship. Without `may_analyze`, only shapes already in the catalogue are recognised.
bool EscapingShips::remove_ship(const Cell& seed, bool may_analyze) {
  if (!arena_.flood(Layer::even, seed, may_analyze ? 64 : common_ship_rows, cluster_)) return false;
  const auto [entry, corner] = may_analyze ? catalogue_.find(cluster_, longest_ship_period)
                                           : catalogue_.find_known_ship(cluster_);
  if (entry == nullptr || !entry->orbit.moves()) return false;
  const std::int64_t now = arena_.generation();
  const Ship ship{entry, corner, now, entry->track.moved(corner, now)};
  if (!std::ranges::all_of(ships_, [&](const Ship& other) { return keep_apart(ship, other, now); }))
    return false;
  arena_.toggle(Layer::even, cluster_);
  removed_.push_back(cluster_);
  ships_.push_back(ship);
  return true;
}

/// Also removes everything around a ship or in its path. Returns false if any of that is not a
/// ship.
bool EscapingShips::clear_way(std::size_t ship, bool may_analyze) {
  while (const auto cell = arena_.first_cell(surroundings(ships_[ship]))) {
    if (!remove_ship(*cell, may_analyze)) return false;
  }
  return all_blocks(arena_.path_of(ships_[ship].track, arena_.generation(), path_margin),
                    [&](int strip, int block) {
                      while (const auto cell = arena_.first_cell(Layer::even, strip, block)) {
                        if (!remove_ship(*cell, may_analyze)) return false;
                      }
                      return true;
                    });
}

void EscapingShips::remove_group(const Cell& seed, bool may_analyze) {
  const std::size_t first = ships_.size();
  removed_.clear();
  if (!remove_ship(seed, may_analyze)) return;
  for (std::size_t ship = first; ship < ships_.size(); ++ship) {
    if (clear_way(ship, may_analyze)) continue;
    for (const ArenaCluster& cluster : removed_) arena_.toggle(Layer::even, cluster);
    ships_.erase(ships_.begin() + static_cast<std::ptrdiff_t>(first), ships_.end());
    return;
  }
  const std::int64_t now = arena_.generation();
  for (const Ship& ship : std::span{ships_}.subspan(first)) arena_.wake(ship.track.swept(now, now));
}

}  // namespace lifelab
