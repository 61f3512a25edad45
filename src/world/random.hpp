#pragma once

#include <cstdint>

#include <lifelab/world.hpp>

#include "support/bits.hpp"

namespace lifelab {

/// Generates any part of a `random_world` independently of the rest.
class RandomCells {
 public:
  /// Throws `Error` unless the density is from 0 to 1.
  RandomCells(double density, std::uint64_t seed);

  /// 64 cells of row `y`, starting at x = 64 * `column`.
  [[nodiscard]] Word word(std::uint64_t column, std::uint64_t y) const;

 private:
  Word seed_key_;
  std::uint64_t threshold_ = 0;
};

/// Where `random_world` puts its rectangle. Throws `Error` if it cannot fit the grid.
Window random_frame_on(const Grid& grid, std::int64_t width, std::int64_t height);

}  // namespace lifelab
