#include "render/raster/squares.hpp"

#include <algorithm>

#include "render/framing.hpp"
#include "support/big_math.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

Window extent_of(const Quadtree& tree) {
  const BigInt side = tree.root ? power_of_two(tree.level) : 0;
  return {tree.x, tree.y, side, side};
}

/// The squares are aligned with the tree's nodes, so that no cell has to be shifted.
template <typename Square>
Cover<Square> place_cover(const Quadtree& tree, const Window& window, int least_level) {
  const auto bits = static_cast<int>(std::max(window.width, window.height).bit_width());
  const int level = std::max({bits, least_level, leaf_level});
  return {.level = level,
          .x = tree.x + ((window.x - tree.x) >> level << level),
          .y = tree.y + ((window.y - tree.y) >> level << level)};
}

template <typename Square>
const Node* take_node(Cover<Square>& cover, const Quadtree& tree, int column, int row) {
  const BigInt side = power_of_two(cover.level);
  return cover.owners
      .emplace_back(square_at(tree, cover.x + side * column, cover.y + side * row, cover.level))
      .get();
}

}  // namespace

template <typename Square>
Cover<Square> cover_of(std::vector<Quadtree> trees, const Window& window, int least_level) {
  Window extent;
  for (Quadtree& tree : trees) {
    tree = crop(tree, window);
    extent = hull(extent, extent_of(tree));
  }
  const Window area = intersection(window, extent);
  if (is_empty(area)) return {};
  const Quadtree& largest = *std::ranges::max_element(trees, {}, &Quadtree::leaves);
  auto cover = place_cover<Square>(largest, area, least_level);
  for (int i = 0; i < 4; ++i) {
    for (std::size_t tree = 0; tree < trees.size(); ++tree)
      cover.squares[i].nodes[tree] = take_node(cover, trees[tree], i % 2, i / 2);
  }
  return cover;
}

template Cover<PlainSquare<1>> cover_of(std::vector<Quadtree>, const Window&, int);
template Cover<PlainSquare<3>> cover_of(std::vector<Quadtree>, const Window&, int);
template Cover<StateSquare> cover_of(std::vector<Quadtree>, const Window&, int);

Cover<RingedSquare> ringed_cover(const Quadtree& cells, const Window& window, int least_level) {
  const Window area = intersection(window, widened(extent_of(cells), 1));
  if (!cells.root || is_empty(area)) return {};
  const Quadtree shifted = cells.moved(1, 1);
  auto cover = place_cover<RingedSquare>(shifted, area, least_level);
  const Quadtree mask = crop(full_square(cover.level + 1, cover.x, cover.y), area);
  std::array<const Node*, 9> nodes{};
  for (int i = 0; i < 9; ++i) nodes[i] = take_node(cover, shifted, i % 3, i / 3);
  for (int i = 0; i < 4; ++i) {
    const int first = i / 2 * 3 + i % 2;
    cover.squares[i] = {{nodes[first], nodes[first + 1], nodes[first + 3], nodes[first + 4],
                         take_node(cover, mask, i % 2, i / 2)}};
  }
  return cover;
}

}  // namespace lifelab
