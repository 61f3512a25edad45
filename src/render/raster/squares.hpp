// The squares of cells that the rasteriser walks through. Like nodes, they store neither level nor
// position, so a result for one applies to all its copies.
#pragma once

#include <array>
#include <vector>

#include <lifelab/world.hpp>

#include "world/tree/state_leaves.hpp"

namespace lifelab {

/// The same square of `Count` trees.
template <std::size_t Count>
struct PlainSquare {
  NodeKey<Count> nodes;

  [[nodiscard]] bool is_empty() const { return nodes == NodeKey<Count>{}; }
  [[nodiscard]] PlainSquare quadrant(unsigned i) const {
    PlainSquare part = *this;
    for (const Node*& node : part.nodes) node = quadrants_of(node)[i].get();
    return part;
  }
};

/// A square with the ring of cells around it, which neighbor counts and diffs need. The ring's
/// top-left cell is that of a block of 2×2 nodes, each of the square's size. A fifth node masks the
/// cells that are to be drawn.
struct RingedSquare {
  NodeKey<5> nodes;

  [[nodiscard]] bool is_empty() const {
    return mask() == nullptr || nodes == NodeKey<5>{nullptr, nullptr, nullptr, nullptr, mask()};
  }
  [[nodiscard]] const Node* mask() const { return nodes[4]; }

  [[nodiscard]] RingedSquare quadrant(unsigned i) const {
    const auto part = [&](unsigned x, unsigned y) {
      return quadrants_of(nodes[y / 2 * 2 + x / 2])[y % 2 * 2 + x % 2].get();
    };
    const unsigned x = i % 2;
    const unsigned y = i / 2;
    return {{part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1),
             quadrants_of(mask())[i].get()}};
  }
};

/// Two by two squares of one level that cover a window.
template <typename Square>
struct Cover {
  int level = leaf_level;
  BigInt x{};
  BigInt y{};
  std::array<Square, 4> squares{};
  std::vector<NodePtr> owners{};
};

/// In both of these, only cells in `window` are drawn, and the level is at least `least_level`.
/// `trees` has one for each node of a `Square`, or fewer.
template <typename Square>
Cover<Square> cover_of(std::vector<Quadtree> trees, const Window& window, int least_level);
Cover<RingedSquare> ringed_cover(const Quadtree& cells, const Window& window, int least_level);

/// The world's live cells, plus copies just outside the grid's edges of the cells that neighbor
/// `window` across them. The window must lie on the grid. Its cells then have all their neighbors
/// next to them, as on the plane.
Quadtree with_halo(const World& world, const Window& window);

}  // namespace lifelab
