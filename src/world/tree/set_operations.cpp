#include "support/stack.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

class Combiner {
 public:
  explicit Combiner(SetOperation operation) : keep_(operation) {}

  NodePtr combine(const NodePtr& left, const NodePtr& right, int level) {
    if (!right) return keep_.only_left ? left : nullptr;
    if (!left) return keep_.only_right ? right : nullptr;
    if (left == right) return keep_.both ? left : nullptr;
    return memo_.recall({left.get(), right.get()}, [&] {
      if (level == leaf_level) return combine_rows(rows_of(left.get()), rows_of(right.get()));
      Quadrants quadrants;
      for (int i = 0; i < 4; ++i) {
        quadrants[i] =
            combine(quadrants_of(left.get())[i], quadrants_of(right.get())[i], level - 1);
      }
      return make_branch(std::move(quadrants));
    });
  }

 private:
  [[nodiscard]] NodePtr combine_rows(const Bitmap& left, const Bitmap& right) const {
    Bitmap rows;
    for (int y = 0; y < leaf_size; ++y) {
      rows[y] = (keep_.only_left ? left[y] & ~right[y] : 0) |
                (keep_.only_right ? right[y] & ~left[y] : 0) |
                (keep_.both ? left[y] & right[y] : 0);
    }
    return make_leaf(rows);
  }

  SetOperation keep_;
  Memo<2> memo_;
};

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
  // Realigning costs time for every node, so realign the smaller tree.
  if (right.leaves() > left.leaves()) {
    return combine(right, left, {operation.only_right, operation.only_left, operation.both});
  }
  const std::optional<Window> addition = operation.only_right ? right.bounds() : std::nullopt;
  Quadtree tree = addition ? left.covering(*addition) : left;
  const NodePtr other = square_at(right, tree.x, tree.y, tree.level);
  tree.root = with_stack_for(
      tree.level, [&] { return Combiner{operation}.combine(tree.root, other, tree.level); });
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
