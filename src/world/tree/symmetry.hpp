#pragma once

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// One of the eight symmetries of a square: first x and y swap, then each may be reversed.
struct Symmetry {
  bool swap = false;
  bool reverse_x = false;
  bool reverse_y = false;
};

/// The transformed cells. The top-left of their bounds does not move.
Quadtree transform(const Quadtree& tree, Symmetry symmetry);

}  // namespace lifelab
