#pragma once

#include <array>
#include <cstdint>

namespace lifelab {

/// The index of row `y` in a square of `side` by `side` cells. With n vectors the row is in vector
/// y % n at position y / n, so the rows above and below a whole vector are the adjacent vectors.
constexpr int slot_of_row(int y, int side, int lanes) {
  const int places = 64 * lanes / side;
  const int vectors = side / places;
  return y % vectors * places + y / vectors;
}

/// HashLife's leaf: 32×32 cells, with its rows in the order of `leaf_slot_of_row`.
using LeafRow = std::uint32_t;
struct alignas(64) LeafCells {
  std::array<LeafRow, 32> rows;
};

/// The order in which a leaf fills half the lanes of each vector of a square.
constexpr int leaf_slot_of_row(int y, int lanes) {
  const int vectors = 64 / lanes;
  return lanes < 4 ? y : y % vectors * (lanes / 2) + y / vectors;
}

}  // namespace lifelab
