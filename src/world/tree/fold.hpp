// Visits any square of cells as if it were a node of the tree. A square that is not aligned with
// the nodes is cut out of four of them, leaf by leaf, so no shifted copy of the tree is made.
#pragma once

#include "support/big_math.hpp"
#include "support/stack.hpp"
#include "world/tree/quadtree.hpp"

namespace lifelab {

/// The four nodes of `level`, on the tree's own alignment, that cover the square from (`x`, `y`).
Quadrants nodes_around(const Quadtree& tree, const BigInt& x, const BigInt& y, int level);

/// Computes a `Result` for a square from the bottom up: `maker.leaf(rows)` for each 64×64 cells,
/// and `maker.branch(level, four results)` for each larger square. Empty squares may give `{}`
/// without a call, and shared squares are computed once.
template <typename Result, typename Maker>
class SquareFold {
 public:
  static Result of(const Quadtree& tree, const BigInt& x, const BigInt& y, int level,
                   Maker& maker) {
    const Quadrants block = nodes_around(tree, x, y, level);
    return with_stack_for(level, [&] {
      return SquareFold{x - tree.x, y - tree.y, level, maker}.cut(
          {&block[0], &block[1], &block[2], &block[3]}, level);
    });
  }

 private:
  SquareFold(const BigInt& dx, const BigInt& dy, int level, Maker& maker)
      : maker_(maker), dx_(dx, level), dy_(dy, level), aligned_level_(level) {
    for (int bit = level - 1; bit >= 0; --bit) {
      if (dx_[bit] != 0 || dy_[bit] != 0) aligned_level_ = bit;
    }
  }

  /// Cuts one square out of a block of four, at the same offset on every level.
  Result cut(const std::array<const NodePtr*, 4>& block, int level) {
    NodeKey<4> key{block[0]->get(), block[1]->get(), block[2]->get(), block[3]->get()};
    if (level <= aligned_level_) {
      if constexpr (std::is_same_v<Result, NodePtr>) return *block[0];
      key = {key[0]};
    }
    if (key == NodeKey<4>{}) return {};
    return memo_.recall(
        key, [&] { return level == leaf_level ? cut_leaf(key) : cut_branch(key, level); });
  }

  Result cut_leaf(const NodeKey<4>& block) {
    Bitmap rows;
    for (int y = 0; y < leaf_size; ++y) {
      const int source = y + dy_.lowest(leaf_level);
      const int west = source < leaf_size ? 0 : 2;
      const std::array both{rows_of(block[west])[source % leaf_size],
                            rows_of(block[west + 1])[source % leaf_size]};
      rows[y] = bits_at(both, dx_.lowest(leaf_level));
    }
    return maker_.leaf(rows);
  }

  Result cut_branch(const NodeKey<4>& block, int level) {
    const auto part = [&](unsigned x, unsigned y) {
      return &quadrants_of(block[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2];
    };
    std::array<Result, 4> quadrants{};
    for (unsigned i = 0; i < 4; ++i) {
      const unsigned x = i % 2 + dx_[level - 1];
      const unsigned y = i / 2 + dy_[level - 1];
      quadrants[i] =
          cut({part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)}, level - 1);
    }
    return maker_.branch(level, std::move(quadrants));
  }

  Maker& maker_;
  Bits dx_;
  Bits dy_;
  int aligned_level_;  ///< the offset is a whole number of nodes of this level
  Memo<4, Result> memo_;
};

}  // namespace lifelab
