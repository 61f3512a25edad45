// A `Quadtree` is a root `Node` with a position. A node is a `Branch` of four others, or a `Leaf`
// of 64×64 cells. A `QuadtreeBuilder` makes a tree from cells, and `Bands` walks one in reading
// order. operations.hpp has the rest.
#pragma once

#include <optional>

#include <lifelab/big_int.hpp>
#include <lifelab/window.hpp>

#include "world/tree/node.hpp"

namespace lifelab {

/// A set of cells: a root and the position of its top-left corner. The corner can be anywhere, so
/// moving is free, and readers and engines can pass in their bitmaps without shifting them. In
/// exchange, operations on two trees must first align one with the other.
struct Quadtree {
  NodePtr root{};
  int level = leaf_level;
  BigInt x{};
  BigInt y{};

  [[nodiscard]] BigInt population() const { return root ? root->population : BigInt{}; }
  [[nodiscard]] double leaves() const { return root ? root->leaves : 0; }
  [[nodiscard]] Quadtree moved(const BigInt& dx, const BigInt& dy) const {
    return {root, level, x + dx, y + dy};
  }

  [[nodiscard]] bool contains(const Cell& cell) const;
  [[nodiscard]] std::optional<Window> bounds() const;
  /// The same cells under the lowest root that holds them all.
  [[nodiscard]] Quadtree trimmed() const;
  /// The same cells under a root that also covers `window`.
  [[nodiscard]] Quadtree covering(const Window& window) const;
};

/// Throws `Error` if `level` exceeds the limit.
void check_level(std::size_t level);

}  // namespace lifelab
