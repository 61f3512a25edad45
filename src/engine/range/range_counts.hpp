// Exposes the neighbor counts of a world under a range rule.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include <lifelab/world.hpp>

namespace lifelab {

/// 64×64 counts in reading order. Their top-left cell is 64 times `place` away from `origin`, which
/// is the same for all the tiles of a world.
struct CountTile {
  Offset origin;
  Cell place;
  std::span<const int> counts;
};

/// Visits every tile that may have a nonzero count. Throws `Error` if the rule cannot run on the
/// world's grid.
void for_each_count_tile(const World& world, const std::function<void(const CountTile&)>& visit);

/// Drops cells of `world` that cannot affect the counts in `window`.
World within_range_of(const World& world, const Window& window);

/// The counts in reading order. Throws `Error` if the window exceeds the cell limit for pictures.
std::vector<int> range_counts(const World& world, const Window& window);

}  // namespace lifelab
