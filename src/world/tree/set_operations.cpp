#include "support/stack.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

NodePtr combine_leaves(const Bitmap& left, const Bitmap& right, SetOperation keep) {
  Bitmap rows;
  for (int y = 0; y < leaf_size; ++y) {
    rows[y] = (keep.only_left ? left[y] & ~right[y] : 0) |
              (keep.only_right ? right[y] & ~left[y] : 0) | (keep.both ? left[y] & right[y] : 0);
  }
  return make_leaf(rows);
}

NodePtr combine_nodes(const NodePtr& left, const NodePtr& right, int level, SetOperation keep,
                      Memo<2>& memo) {
  if (!right) return keep.only_left ? left : nullptr;
  if (!left) return keep.only_right ? right : nullptr;
  if (left == right) return keep.both ? left : nullptr;
  return memo.recall({left.get(), right.get()}, [&] {
    if (level == leaf_level) return combine_leaves(rows_of(left.get()), rows_of(right.get()), keep);
    Quadrants parts;
    for (int i = 0; i < 4; ++i)
      parts[i] = combine_nodes(quadrants_of(left.get())[i], quadrants_of(right.get())[i], level - 1,
                               keep, memo);
    return make_branch(std::move(parts));
  });
}

bool same_nodes(const Node* a, const Node* b, int level, Memo<2, bool>& memo) {
  if (a == b) return true;
  if (a == nullptr || b == nullptr || a->population != b->population) return false;
  if (level == leaf_level) return rows_of(a) == rows_of(b);
  return memo.recall({a, b}, [&] {
    for (int i = 0; i < 4; ++i) {
      if (!same_nodes(quadrants_of(a)[i].get(), quadrants_of(b)[i].get(), level - 1, memo)) {
        return false;
      }
    }
    return true;
  });
}

}  // namespace

Quadtree combine(const Quadtree& left, const Quadtree& right, SetOperation operation) {
  if (!left.root) return operation.only_right ? right : Quadtree{};
  // Realigning costs time forevery node, so realign the smaller tree.
  if (right.leaves() > left.leaves()) {
    return combine(right, left, {operation.only_right, operation.only_left, operation.both});
  }
  const std::optional<Window> addition = operation.only_right ? right.bounds() : std::nullopt;
  Quadtree tree = addition ? left.covering(*addition) : left;
  const NodePtr other = square_at(right, tree.x, tree.y, tree.level);
  Memo<2> memo;
  tree.root = with_stack_for(
      tree.level, [&] { return combine_nodes(tree.root, other, tree.level, operation, memo); });
  return tree.trimmed();
}

bool same_cells(const Quadtree& a, const Quadtree& b) {
  if (a.population() != b.population()) return false;
  // With equal populations, if the trees match inside a's square, b has no cells outside it.
  Memo<2, bool> memo;
  return with_stack_for(a.level, [&] {
    return same_nodes(a.root.get(), square_at(b, a.x, a.y, a.level).get(), a.level, memo);
  });
}

}  // namespace lifelab
