#include <limits>

#include "engine/profile.hpp"
#include "engine/tiles/tiles.hpp"
#include "world/tree/bands.hpp"

namespace lifelab {
namespace {

bool is_too_wide_for_tiles(const Quadtree& cells) {
  const auto bounds = cells.level > Bands::max_extent_bits ? cells.bounds() : std::nullopt;
  return bounds && std::max(bounds->width, bounds->height) > power_of_two(Bands::max_extent_bits);
}

Prospect tile_prospect(const Profile& pattern, const EngineContext& context) {
  constexpr double setup_seconds = 1e-4;
  constexpr double setup_seconds_per_tile = 5e-6;
  constexpr double surrounding_tiles = 4;
  constexpr double squares_per_tile = 2;  // measured by the time to step one
  // On a finite grid all tiles may sleep. On the plane, HashLife is cheaper for ash with fewer
  // tiles awake than this.
  const double least_share_awake = context.grid.is_finite() ? 0 : 1.0 / 32;
  const double tiles = TileMap::tiles_per_leaf * pattern.cells().leaves() + surrounding_tiles;
  const double squares = 1 + tiles * least_share_awake * squares_per_tile;
  return {is_too_wide_for_tiles(pattern.cells()) ? std::numeric_limits<double>::infinity()
                                                 : tiles * TileMap::bytes_per_tile,
          setup_seconds + tiles * setup_seconds_per_tile,
          context.pool.size() / (squares * square_seconds(context.kernel))};
}

}  // namespace

constinit const EngineTraits tile_traits{.make = make_engine<TileEngine>,
                                         .prospect = tile_prospect};

}  // namespace lifelab
