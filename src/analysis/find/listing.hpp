// What the lists of matches and of objects have in common.
#pragma once

#include <algorithm>
#include <vector>

#include "analysis/context.hpp"
#include "support/big_math.hpp"
#include "world/access.hpp"

namespace lifelab {

inline constexpr int most_listed_results = 1 << 22;

/// Throws `MemoryError` unless `count` matches or objects fit the memory limit.
inline void check_room_for_results(const BigInt& count, const AnalysisContext& context) {
  constexpr int cells_for_each = 16;  // each takes the memory of this many listed cells
  context.check_room(count * cells_for_each);
}

/// Wraps a position beyond an edge of a plain torus back onto it.
inline Offset on_grid(const Offset& place, const Grid& grid) {
  const auto wrap = [](const BigInt& position, std::int64_t side) {
    return side == 0 ? position : floor_mod(position + side / 2, side) - side / 2;
  };
  return {wrap(place.dx, grid.width()), wrap(place.dy, grid.height())};
}

/// `world` with only the cells of `shape`, moved from the origin to `place`.
inline World placed_in(const World& world, const World& shape, const Offset& place) {
  return with_states(world, states_of(shape)).moved(place);
}

/// Sorts by the top-left of their bounds.
template <typename Result>
void put_in_reading_order(std::vector<Result>& results) {
  std::sort(results.begin(), results.end(), [](const Result& a, const Result& b) {
    if (a.y != b.y) return a.y < b.y;
    return a.x != b.x ? a.x < b.x : a.width < b.width;
  });
}

}  // namespace lifelab
