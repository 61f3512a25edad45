// This file is in engine/ because the range engine does the counting for range rules.
#include "world/neighbor_counts.hpp"

#include "engine/range/range_counts.hpp"
#include "support/poll.hpp"
#include "world/access.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {
namespace {

std::unordered_map<Cell, int> counts_within_range(const World& world) {
  std::unordered_map<Cell, int> counts;
  for_each_count_tile(world, [&](const CountTile& tile) {
    poll_control();
    for (int i = 0; i < leaf_size * leaf_size; ++i) {
      if (tile.counts[i] == 0) continue;
      const BigInt x = tile.origin.dx + (tile.place.x * leaf_size + i % leaf_size);
      const BigInt y = tile.origin.dy + (tile.place.y * leaf_size + i / leaf_size);
      if (!x.fits_int64() || !y.fits_int64())
        throw Error("a cell's neighbor lies beyond 64-bit coordinates");
      counts[{x.to_int64(), y.to_int64()}] = tile.counts[i];
    }
  });
  return counts;
}

}  // namespace

std::unordered_map<Cell, int> neighbor_counts(const World& world) {
  if (range_rule_of(world.rule()) != nullptr) return counts_within_range(world);
  const World live = with_cells(world, live_cells(world));
  auto counts = neighbor_counts(live, world.grid());
  const unsigned neighborhood = RuleDefinition::of(world.rule()).neighborhood;
  if (neighborhood == moore) return counts;
  for (auto& [cell, count] : counts) {
    poll_control(1);
    count = std::popcount(block_around(cell, live, world.grid()) & neighborhood);
  }
  std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
  return counts;
}

}  // namespace lifelab
