#include <algorithm>

#include "support/big_math.hpp"
#include "support/stack.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

NodePtr transform_leaf(Bitmap rows, Symmetry symmetry) {
  if (symmetry.swap) transpose(rows);
  if (symmetry.reverse_x) std::ranges::transform(rows, rows.begin(), reversed);
  if (symmetry.reverse_y) std::ranges::reverse(rows);
  return make_leaf(rows);
}

NodePtr transform_node(const Node* node, int level, Symmetry symmetry, Memo<1>& memo) {
  if (node == nullptr) return nullptr;
  return memo.recall({node}, [&] {
    if (level == leaf_level) return transform_leaf(rows_of(node), symmetry);
    const unsigned reversal = (symmetry.reverse_x ? 1 : 0) + (symmetry.reverse_y ? 2 : 0);
    Quadrants quadrants;
    for (unsigned i = 0; i < 4; ++i) {
      const unsigned swapped = symmetry.swap ? i % 2 * 2 + i / 2 : i;
      quadrants[swapped ^ reversal] =
          transform_node(quadrants_of(node)[i].get(), level - 1, symmetry, memo);
    }
    return make_branch(std::move(quadrants));
  });
}

}  // namespace

Quadtree transform(const Quadtree& tree, Symmetry symmetry, const Window& frame) {
  if (!tree.root) return {};
  Memo<1> memo;
  const NodePtr root = with_stack_for(
      tree.level, [&] { return transform_node(tree.root.get(), tree.level, symmetry, memo); });
  Window seen{tree.x - frame.x, tree.y - frame.y, frame.width, frame.height};
  if (symmetry.swap) seen = {seen.y, seen.x, seen.height, seen.width};
  const BigInt side = power_of_two(tree.level);
  return {root, tree.level, frame.x + (symmetry.reverse_x ? seen.width - seen.x - side : seen.x),
          frame.y + (symmetry.reverse_y ? seen.height - seen.y - side : seen.y)};
}

}  // namespace lifelab
