#pragma once

#include <cstdint>
#include <string>

#include <lifelab/world.hpp>

namespace lifelab {

struct RandomOptions {
  /// If the background is live, the world stores the rectangle's dead cells.
  Rule rule{};
  /// If the rectangle would extend outside this grid, it is centred on the grid.
  Grid grid{};
};

/// A rectangle from (0, 0) in which each cell is live with probability `density`.
///
/// A cell depends only on `seed`, `density` and its own x and y, on every platform and in every
/// release. With `mix` as SplitMix64 (add 0x9e3779b97f4a7c15, then its output function), the cell
/// draws a 32-bit number whose i-th bit from the top is bit `x % 64` of
///
///     mix(mix(mix(seed) ^ y) ^ (32 * (x / 64) + i))
///
/// and is live if that number is below `round(density * 2^32)`.
World random_world(std::int64_t width, std::int64_t height, double density, std::uint64_t seed,
                   const RandomOptions& options = {});

/// A new seed for a census, such as `k_wqzjhbemua`.
std::string draw_census_seed();

}  // namespace lifelab
