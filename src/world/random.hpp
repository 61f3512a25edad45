#pragma once

#include <cstdint>

#include <lifelab/world.hpp>

#include "support/bits.hpp"

namespace lifelab {

/// The cells of `random_world`, for making any part of it alone.
class RandomCells {
 public:
  /// Throws `Error` unless the density is from 0 to 1.
  RandomCells(double density, std::uint64_t seed);

  /// The cells of row `y` from x = 64 * `column` on.
  [[nodiscard]] Word word(std::uint64_t column, std::uint64_t y) const;

 private:
  Word seed_key_;
  std::uint64_t threshold_ = 0;
};

/// `random_world` under Life on the plane.
World random_rectangle(std::int64_t width, std::int64_t height, double density, std::uint64_t seed);

}  // namespace lifelab
