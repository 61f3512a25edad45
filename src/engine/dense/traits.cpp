#include "engine/dense/dense.hpp"
#include "engine/profile.hpp"

namespace lifelab {
namespace {

constexpr double square_cells = leaf_size * leaf_size;

Prospect dense_prospect(const Profile& /*pattern*/, const EngineContext& context) {
  constexpr double setup_seconds = 1e-4;
  constexpr double setup_seconds_per_square = 3e-6;
  const double squares = area_of(context.grid) / square_cells;
  return {DenseEngine::bytes_for(context.grid), setup_seconds + squares * setup_seconds_per_square,
          context.pool.size() / (squares * square_seconds(context.kernel))};
}

bool is_crowded(const Profile& pattern, const BigInt& /*generations*/,
                const EngineContext& context) {
  constexpr double small_area = 256 * 256;  // stepping all of it costs less than keeping tiles
  // A cell costs this engine a third of what it costs in a tile, and tiles cover about twice the
  // area of the leaves.
  constexpr double area_per_occupied_area = 6;
  return area_of(context.grid) <=
         std::max(small_area, area_per_occupied_area * pattern.cells().leaves() * square_cells);
}

}  // namespace

constinit const EngineTraits dense_traits{
    .make = make_engine<DenseEngine>,
    .runs = [](const Rule& /*rule*/, const Grid& grid) { return grid.is_finite(); },
    .what_it_runs = "finite grids, such as a box or a torus",
    .prospect = dense_prospect,
    .suits = is_crowded,
};

}  // namespace lifelab
