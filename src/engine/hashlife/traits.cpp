#include <limits>

#include "engine/hashlife/hashlife.hpp"
#include "engine/survey.hpp"

namespace lifelab {
namespace {

Prospect hashlife_prospect(const Quadtree& cells, const EngineContext& /*context*/) {
  constexpr double empty_table_bytes = 1e5;
  constexpr double bytes_per_square = 2000;  // with the nodes of its first steps
  constexpr double setup_seconds = 4e-4;
  constexpr double setup_seconds_per_square = 1.5e-5;
  const double squares = distinct_leaves(cells);
  return {empty_table_bytes + squares * bytes_per_square,
          setup_seconds + squares * setup_seconds_per_square,
          std::numeric_limits<double>::infinity()};
}

bool promises_repetition(const Quadtree& cells, const BigInt& generations,
                         const EngineContext& /*context*/) {
  // These are where this engine and `tiles` break even on Golly's collection of patterns.
  constexpr double many_leaves = 1000;
  constexpr double copies_of_each = 3;
  constexpr int long_run = 3000;
  const bool repeats_itself =
      cells.leaves() > many_leaves && cells.leaves() > copies_of_each * distinct_leaves(cells);
  return repeats_itself || (generations >= long_run && !is_soup(cells));
}

}  // namespace

constinit const EngineTraits hashlife_traits{
    .make = make_engine<HashLifeEngine>,
    .runs = [](const Rule& /*rule*/, const Grid& grid) { return grid == Grid::plane(); },
    .what_it_runs = "the plane",
    .prospect = hashlife_prospect,
    .suits = promises_repetition,
    .learns = true,
};

}  // namespace lifelab
