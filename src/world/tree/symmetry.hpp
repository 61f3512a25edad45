#pragma once

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// One of the eight symmetries of a square: first x and y swap, then each may be reversed.
struct Symmetry {
  bool swap = false;
  bool reverse_x = false;
  bool reverse_y = false;
};

/// The image of the cells, with the top-left of their bounds where it was.
Quadtree transform(const Quadtree& tree, Symmetry symmetry);

}  // namespace lifelab
