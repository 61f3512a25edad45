// Operations on quadtrees. Each keeps a `Memo`, so that it handles a shared node only once.
#pragma once

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// Which cells a set operation keeps.
struct SetOperation {
  bool only_left;
  bool only_right;
  bool both;
};

inline constexpr SetOperation set_union{.only_left = true, .only_right = true, .both = true};
inline constexpr SetOperation set_intersection{
    .only_left = false, .only_right = false, .both = true};
inline constexpr SetOperation set_difference{.only_left = true, .only_right = false, .both = false};
inline constexpr SetOperation set_exclusion{.only_left = true, .only_right = true, .both = false};

Quadtree combine(const Quadtree& left, const Quadtree& right, SetOperation operation);

bool same_cells(const Quadtree& a, const Quadtree& b);

/// One of the eight symmetries of a square: first x and y swap, then each may be reversed.
struct Symmetry {
  bool swap = false;
  bool reverse_x = false;
  bool reverse_y = false;
};

/// Transforms the cells within `frame`, whose top-left does not move.
Quadtree transform(const Quadtree& tree, Symmetry symmetry, const Window& frame);

/// The cells inside `window`. Throws `Error` if its size is negative.
Quadtree crop(const Quadtree& tree, const Window& window);

/// Throws `Error` if the window's size is negative.
void check_window(const Window& window);

/// The node for the square of 2^`level` cells whose top-left cell is (`x`, `y`).
NodePtr square_at(const Quadtree& tree, const BigInt& x, const BigInt& y, int level);

/// The lowest level whose square is as wide and as high as `window`.
int level_for(const Window& window);

/// A full square, 2^`level` cells wide, whose top-left is (`x`, `y`).
inline Quadtree full_square(int level, const BigInt& x, const BigInt& y) {
  Bitmap rows;
  rows.fill(~Word{0});
  NodePtr node = make_leaf(rows);
  for (int done = leaf_level; done < level; ++done) node = make_branch({node, node, node, node});
  return {node, level, x, y};
}

}  // namespace lifelab
