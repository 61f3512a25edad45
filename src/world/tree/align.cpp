#include <algorithm>

#include "support/big_math.hpp"
#include "world/tree/fold.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

/// The tree's own node of `level` in the given column and row of such nodes.
NodePtr aligned_node(const Quadtree& tree, const BigInt& column, const BigInt& row, int level) {
  const int depth = std::max(tree.level - level, 0);
  if (column >> depth != 0 || row >> depth != 0) return nullptr;
  NodePtr node = tree.root;
  for (int above = tree.level; above < level; ++above) node = make_branch({node});
  const Bits east{column, depth};
  const Bits south{row, depth};
  for (int bit = depth - 1; bit >= 0 && node; --bit) {
    node = NodePtr{quadrants_of(node.get())[2 * south[bit] + east[bit]]};
  }
  return node;
}

struct NodeMaker {
  static NodePtr leaf(const Bitmap& rows) { return make_leaf(rows); }
  static NodePtr branch(int /*level*/, Quadrants quadrants) {
    return make_branch(std::move(quadrants));
  }
};

}  // namespace

Quadrants nodes_around(const Quadtree& tree, const BigInt& x, const BigInt& y, int level) {
  const BigInt dx = x - tree.x;
  const BigInt dy = y - tree.y;
  Quadrants block;
  for (int i = 0; i < 4; ++i) {
    block[i] = aligned_node(tree, (dx >> level) + i % 2, (dy >> level) + i / 2, level);
  }
  return block;
}

NodePtr square_at(const Quadtree& tree, const BigInt& x, const BigInt& y, int level) {
  NodeMaker maker;
  return SquareFold<NodePtr, NodeMaker>::of(tree, x, y, level, maker);
}

int level_for(const Window& window) {
  const std::size_t level = (std::max(window.width, window.height) - 1).bit_width();
  check_level(level);
  return std::max(static_cast<int>(level), leaf_level);
}

}  // namespace lifelab
