#pragma once

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// The node for the square of 2^`level` cells whose top-left cell is (`x`, `y`).
NodePtr square_at(const Quadtree& tree, const BigInt& x, const BigInt& y, int level);

/// The lowest level whose square is as wide and as high as `window`.
int level_for(const Window& window);

}  // namespace lifelab
