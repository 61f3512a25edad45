#include "world/tree/quadtree.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include <lifelab/error.hpp>

#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "world/window.hpp"

namespace lifelab {
namespace {

enum class Edge { left, right, top, bottom };

/// The columns or the rows in which any of these leaves has a live cell.
Word lines_in_use(const std::vector<const Node*>& leaves, bool columns) {
  Word lines = 0;
  for (const Node* leaf : leaves) {
    const Bitmap& rows = rows_of(leaf);
    if (columns) {
      lines |= any_bits(rows);
    } else {
      for (int y = 0; y < leaf_size; ++y) lines |= Word{rows[y] != 0} << y;
    }
  }
  return lines;
}

/// The distinct quadrants that lie in one half of these nodes.
std::vector<const Node*> halves(const std::vector<const Node*>& nodes, bool columns, int half) {
  std::vector<const Node*> found;
  for (const Node* node : nodes) {
    for (int along = 0; along < 2; ++along) {
      const NodePtr& quadrant = quadrants_of(node)[columns ? 2 * along + half : 2 * half + along];
      if (quadrant) found.push_back(quadrant.get());
    }
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

/// The outermost live column or row on one side, counted from the root's corner.
BigInt outermost(const Quadtree& tree, Edge edge) {
  const bool columns = edge == Edge::left || edge == Edge::right;
  const int outer = edge == Edge::right || edge == Edge::bottom ? 1 : 0;
  std::vector<const Node*> frontier{tree.root.get()};
  BigInt position;
  for (int level = tree.level; level > leaf_level; --level) {
    std::vector<const Node*> next = halves(frontier, columns, outer);
    const int half = next.empty() ? 1 - outer : outer;
    frontier = next.empty() ? halves(frontier, columns, half) : std::move(next);
    position = (position << 1) + half;
  }
  const Word lines = lines_in_use(frontier, columns);
  return (position << leaf_level) +
         (outer == 1 ? 63 - std::countl_zero(lines) : std::countr_zero(lines));
}

Window square_of(const Quadtree& tree) {
  const BigInt size = power_of_two(tree.level);
  return {tree.x, tree.y, size, size};
}

}  // namespace

void check_level(std::size_t level) {
  if (level > limits::levels) {
    throw Error(fmt::format("a world cannot span more than 2^{} cells", limits::levels));
  }
}

bool Quadtree::contains(const Cell& cell) const {
  if (!root || !square_of(*this).contains(cell)) return false;
  const Bits column{cell.x - x, level};
  const Bits row{cell.y - y, level};
  const Node* node = root.get();
  for (int half = level - 1; half >= leaf_level; --half) {
    node = quadrants_of(node)[2 * row[half] + column[half]].get();
  }
  return (rows_of(node)[row.lowest(leaf_level)] >> column.lowest(leaf_level) & 1) != 0;
}

std::optional<Window> Quadtree::bounds() const {
  if (!root) return std::nullopt;
  const BigInt left = outermost(*this, Edge::left);
  const BigInt top = outermost(*this, Edge::top);
  return Window{x + left, y + top, outermost(*this, Edge::right) - left + 1,
                outermost(*this, Edge::bottom) - top + 1};
}

Quadtree Quadtree::trimmed() const {
  if (!root) return {};
  Quadtree tree = *this;
  while (tree.level > leaf_level) {
    const Quadrants& quadrants = quadrants_of(tree.root.get());
    if (std::ranges::count(quadrants, NodePtr{}) != 3) break;
    const auto only = std::ranges::max_element(quadrants) - quadrants.begin();
    const BigInt half = power_of_two(tree.level - 1);
    tree = {quadrants[only], tree.level - 1, tree.x + half * (only % 2),
            tree.y + half * (only / 2)};
  }
  return tree;
}

Quadtree Quadtree::covering(const Window& window) const {
  Quadtree tree = *this;
  while (!encloses(square_of(tree), window)) {
    check_level(tree.level + 1);
    const int east = window.x < tree.x ? 1 : 0;
    const int south = window.y < tree.y ? 1 : 0;
    const BigInt size = power_of_two(tree.level);
    Quadrants quadrants;
    quadrants[2 * south + east] = tree.root;
    tree = {make_branch(quadrants), tree.level + 1, tree.x - size * east, tree.y - size * south};
  }
  return tree;
}

}  // namespace lifelab
