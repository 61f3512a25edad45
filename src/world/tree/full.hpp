#pragma once

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// A full square, 2^`level` cells wide, whose top-left is (`x`, `y`).
inline Quadtree full_square(int level, const BigInt& x, const BigInt& y) {
  Bitmap rows;
  rows.fill(~Word{0});
  NodePtr node = make_leaf(rows);
  for (int done = leaf_level; done < level; ++done) node = make_branch({node, node, node, node});
  return {node, level, x, y};
}

}  // namespace lifelab
