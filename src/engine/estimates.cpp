#include "engine/estimates.hpp"

#include <algorithm>
#include <limits>
#include <unordered_set>

#include "engine/dense/dense.hpp"
#include "engine/tiles/tile_map.hpp"
#include "world/tree/bands.hpp"

namespace lifelab {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

/// Seconds for a generation of 64×64 cells on a fast core.
double square_seconds(const EngineContext& context) { return 8e-8 / context.kernel.lanes; }

/// Adds up `measure` of each leaf's rows, taking a shared leaf once.
template <typename Measure>
double sum_over_distinct(const Quadtree& cells, const Measure& measure) {
  std::unordered_set<const Node*> seen;
  const auto sum_below = [&](const auto& self, const NodePtr& node, int level) -> double {
    if (!node || (node.use_count() > 1 && !seen.insert(node.get()).second)) return 0;
    if (level == leaf_level) return measure(rows_of(node.get()));
    double sum = 0;
    for (const NodePtr& quadrant : quadrants_of(node.get())) sum += self(self, quadrant, level - 1);
    return sum;
  };
  return sum_below(sum_below, cells.root, cells.level);
}

double distinct_leaves(const Quadtree& cells) {
  return sum_over_distinct(cells, [](const Bitmap& /*rows*/) { return 1; });
}

/// The share of a leaf's 8×8 blocks that have a live cell.
double coverage(const Bitmap& rows) {
  int blocks = 0;
  for (std::size_t y = 0; y < rows.size(); y += 8) {
    const Word columns = any_bits(std::span{rows}.subspan(y, 8));
    for (int x = 0; x < leaf_size; x += 8) blocks += (columns >> x & 0xFF) != 0 ? 1 : 0;
  }
  return blocks / 64.0;
}

bool is_too_wide_for_tiles(const Quadtree& cells) {
  const auto bounds = cells.level > Bands::max_extent_bits ? cells.bounds() : std::nullopt;
  return bounds && std::max(bounds->width, bounds->height) > power_of_two(Bands::max_extent_bits);
}

}  // namespace

bool is_soup(const Quadtree& cells) {
  // A gun or a spaceship can be as dense as a soup, but it leaves wider gaps, and so does ash.
  return cells.leaves() > 16 && sum_over_distinct(cells, coverage) > cells.leaves() / 2;
}

Engine rival_of(Engine engine, const Grid& grid) {
  if (engine != Engine::tiles) return Engine::tiles;
  return grid.is_finite() ? Engine::dense : Engine::hashlife;
}

Prospect prospect_of(Engine engine, const Quadtree& cells, const EngineContext& context) {
  const double threads = context.pool.size();
  if (engine == Engine::dense) {
    const double squares = area_of(context.grid) / (64 * 64);
    return {DenseEngine::bytes_for(context.grid), 1e-4 + squares * 3e-6,
            threads / (squares * square_seconds(context))};
  }
  if (engine == Engine::tiles) {
    const double tiles = TileMap::tiles_per_leaf * cells.leaves() + 8;
    // On the plane, ash that `tiles` sleeps through is cheaper still for `hashlife`.
    const double awake = context.grid.is_finite() ? 0 : tiles / 32;
    return {is_too_wide_for_tiles(cells) ? infinite : tiles * TileMap::bytes_per_tile,
            1e-4 + tiles * 1.5e-6, threads / ((1 + awake / 2) * square_seconds(context))};
  }
  const double squares = distinct_leaves(cells);
  return {1e5 + squares * 2000, 4e-4 + squares * 1.5e-5, infinite};
}

Engine first_engine(const Quadtree& cells, const BigInt& generations,
                    const EngineContext& context) {
  const Engine other = rival_of(Engine::tiles, context.grid);
  const auto fits = [&](Engine engine) {
    return prospect_of(engine, cells, context).bytes <= static_cast<double>(context.memory);
  };
  if (other == Engine::dense) {
    // A cell costs `dense` a third of what it costs `tiles`, and tiles reach beyond their cells.
    const double area = area_of(context.grid);
    const bool is_crowded = area <= 256 * 256 || area <= 6 * cells.leaves() * 64 * 64;
    return fits(other) && (is_crowded || !fits(Engine::tiles)) ? other : Engine::tiles;
  }
  if (!fits(Engine::tiles)) return other;
  // Both bounds are where the two engines break even on Golly's collection of patterns.
  const bool repeats_itself = cells.leaves() > 1000 && cells.leaves() > 3 * distinct_leaves(cells);
  return repeats_itself || (generations >= 3000 && !is_soup(cells)) ? other : Engine::tiles;
}

}  // namespace lifelab
