#pragma once

#include <array>

#include "support/bits.hpp"

namespace lifelab {

/// One bit of each of 64×64 cells, with the rows in the order of `slot_of_row`.
struct alignas(64) Plane {
  Bitmap rows;
};

/// One generation of a tile under Generations, or under History without walls. The first of its
/// planes has the live cells, and the others are the digits of a `StateTree`.
struct PlaneStep {
  /// The first planes of 3×3 tiles in reading order, with this one in the middle.
  std::array<const Plane*, 9> around;
  const Plane* planes;
  /// Holds the previous generation, until it is overwritten with the next.
  Plane* next;
  int digits;
  /// The digits of the last state in Generations; 0 for History.
  unsigned last_digits;
};

/// How the next generation differs from the one that it overwrote.
struct PlaneChanges {
  Word live_columns;
  bool has_others;  ///< whether any digit changed
};

}  // namespace lifelab
