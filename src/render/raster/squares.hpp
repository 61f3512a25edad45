// The squares of cells that the rasteriser walks through. Like nodes, they store neither level nor
// position, so a result for one applies to all its copies.
#pragma once

#include <array>
#include <vector>

#include "world/tree/state_leaves.hpp"

namespace lifelab {

/// Just a node.
struct PlainSquare {
  NodeKey<1> nodes;

  [[nodiscard]] bool is_empty() const { return nodes[0] == nullptr; }
  [[nodiscard]] PlainSquare quadrant(unsigned i) const {
    return {{quadrants_of(nodes[0])[i].get()}};
  }
};

/// The same square of a diff's births, deaths and survivors.
struct DiffSquare {
  NodeKey<3> nodes;

  [[nodiscard]] bool is_empty() const { return nodes == NodeKey<3>{}; }
  [[nodiscard]] DiffSquare quadrant(unsigned i) const {
    const auto part = [&](int tree) { return quadrants_of(nodes[tree])[i].get(); };
    return {{part(0), part(1), part(2)}};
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

/// In all of these, only cells in `window` are drawn, and the level is at least `least_level`.
Cover<PlainSquare> plain_cover(const Quadtree& cells, const Window& window, int least_level);
Cover<StateSquare> state_cover(const StateTree& cells, const Window& window, int least_level);
Cover<DiffSquare> diff_cover(std::array<Quadtree, 3> parts, const Window& window, int least_level);
Cover<RingedSquare> ringed_cover(const Quadtree& cells, const Window& window, int least_level);

}  // namespace lifelab
