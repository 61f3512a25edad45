// A spaceship's direction, lane and timing, as find.hpp defines them.
#pragma once

#include <numeric>
#include <unordered_map>

#include "analysis/objects/orbit.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {

class Courses {
 public:
  explicit Courses(const World& world) : setting_(without_annotations(world).on(Grid::plane())) {}

  /// Sets the course of a match or an object, if it is a ship of at most that period. `shape` has
  /// its cells at the origin, and identifies it by address.
  void set(auto& item, const World& shape, std::int64_t period) {
    const auto [entry, is_new] = known_.try_emplace(&shape);
    Path& path = entry->second;
    if (is_new) path = path_of(with_states(setting_, states_of(shape)), period);
    const auto [dx, dy] = path.shift;
    if (dx == 0 && dy == 0) return;
    const BigInt x = path.sum.x + 2 * path.period * item.x;
    const BigInt y = path.sum.y + 2 * path.period * item.y;
    const auto divided = [](const BigInt& a, std::int64_t b) { return (a - floor_mod(a, b)) / b; };
    const std::int64_t square = dx * dx + dy * dy;
    item.direction = direction_of(path.shift);
    item.lane = divided(x * dy - y * dx, 2 * path.period * std::gcd(dx, dy));
    item.timing =
        setting_.generation() + divided((path.period - 1) * square - x * dx - y * dy, 2 * square);
  }

 private:
  struct Path {
    std::int64_t period = 0;
    Cell shift{};
    Cell sum{};  ///< of two opposite corners of each phase, so 2 * `period` times the mean centre
  };

  static Path path_of(const World& shape, std::int64_t period) {
    const auto orbit = find_orbit(shape, period);
    if (!orbit) return {};
    Path path{orbit->period(), orbit->shift};
    for (const Cells& phase : orbit->phases) {
      const auto [first, last] = box_of(phase);
      path.sum = path.sum + first + last;
    }
    return path;
  }

  static std::string direction_of(const Cell& shift) {
    const std::string down = shift.y < 0 ? "N" : shift.y > 0 ? "S" : "";
    const std::string across = shift.x < 0 ? "W" : shift.x > 0 ? "E" : "";
    const std::int64_t steepness = shift.y * shift.y - shift.x * shift.x;
    const bool is_oblique = shift.x != 0 && shift.y != 0 && steepness != 0;
    return (!is_oblique ? "" : steepness > 0 ? down : across) + down + across;
  }

  World setting_;
  std::unordered_map<const World*, Path> known_;
};

}  // namespace lifelab
