#include <limits>

#include "engine/hashlife/hashlife.hpp"
#include "engine/profile.hpp"

namespace lifelab {
namespace {

Prospect hashlife_prospect(const Profile& pattern, const EngineContext& /*context*/) {
  constexpr double empty_table_bytes = 1e5;
  constexpr double bytes_per_square = 2000;  // including the nodes of its first steps
  constexpr double setup_seconds = 4e-4;
  constexpr double setup_seconds_per_square = 1.5e-5;
  const double squares = pattern.distinct_leaves();
  return {empty_table_bytes + squares * bytes_per_square,
          setup_seconds + squares * setup_seconds_per_square,
          std::numeric_limits<double>::infinity()};
}

bool promises_repetition(const Profile& pattern, const BigInt& generations,
                         const EngineContext& /*context*/) {
  // Where this engine and `tiles` break even: on Golly's small patterns, on large machines, and on
  // the rest of its collection. If a small pattern is orderly, this engine soon wins a challenge.
  const int long_run = pattern.is_small() ? 8000 : pattern.is_threadlike() ? 250 : 3000;
  return pattern.is_repetitive() || (generations >= long_run && !pattern.is_soup());
}

}  // namespace

constinit const EngineTraits hashlife_traits{
    .make = make_engine<HashLifeEngine>,
    .runs = HashLifeEngine::runs,
    .what_it_runs = HashLifeEngine::what_it_runs,
    .prospect = hashlife_prospect,
    .suits = promises_repetition,
    .learns = true,
};

}  // namespace lifelab
