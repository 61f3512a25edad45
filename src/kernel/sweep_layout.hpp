#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "support/bits.hpp"

namespace lifelab {

/// Copies some bits of one word of a row to another word of it.
struct BitMove {
  std::size_t from;
  std::size_t to;
  int rotation;  ///< to the left
  Word mask;     ///< of the destination
};

/// Describes one pass over a band of a finite grid, which advances it by several generations.
///
/// Columns are interleaved: a row of n vectors keeps cell x in vector x % n, at position x / n, and
/// positions run through the lanes first and then the bits. So the cells to the left and right of a
/// whole vector are the adjacent vectors, and only the two ends of a row need a shift.
struct Sweep {
  /// `generations` ghost rows, the band's `height` rows, as many ghost rows again, and one spare.
  /// Each generation is written one row higher, so the result starts at `rows[0]`.
  Word* const* rows = nullptr;
  std::int64_t height = 0;
  std::int64_t vectors = 0;
  int generations = 0;

  /// Whether a row's last position is next to its first. Otherwise both border on dead cells.
  bool wraps = false;
  /// Fills the ghost columns of a torus that is narrower than its rows.
  std::span<const BitMove> ghost_columns{};
  /// A mask of the row's bits that are on the grid, and the vector with the first bit that is not.
  const Word* inside = nullptr;
  std::int64_t edge_vector = 0;
  /// Whether the band ends at an edge of a box.
  bool dead_above = false;
  bool dead_below = false;
};

}  // namespace lifelab
