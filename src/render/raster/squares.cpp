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

Cover<PlainSquare> plain_cover(const Quadtree& cells, const Window& window, int least_level) {
  const Quadtree shown = crop(cells, window);
  const Window area = intersection(window, extent_of(shown));
  if (is_empty(area)) return {};
  auto cover = place_cover<PlainSquare>(shown, area, least_level);
  for (int i = 0; i < 4; ++i) cover.squares[i] = {{take_node(cover, shown, i % 2, i / 2)}};
  return cover;
}

Cover<StateSquare> state_cover(const StateTree& cells, const Window& window, int least_level) {
  const StateTree shown = cells.mapped([&](const Quadtree& tree) { return crop(tree, window); });
  const Window area = intersection(window, extent_of(shown.occupied));
  if (is_empty(area)) return {};
  auto cover = place_cover<StateSquare>(shown.occupied, area, least_level);
  for (int i = 0; i < 4; ++i) {
    for (std::size_t plane = 0; plane <= shown.digits.size(); ++plane) {
      cover.squares[i].nodes[plane] =
          take_node(cover, plane == 0 ? shown.occupied : shown.digits[plane - 1], i % 2, i / 2);
    }
  }
  return cover;
}

Cover<DiffSquare> diff_cover(std::array<Quadtree, 3> parts, const Window& window, int least_level) {
  Window extent;
  for (Quadtree& part : parts) {
    part = crop(part, window);
    extent = hull(extent, extent_of(part));
  }
  const Window area = intersection(window, extent);
  if (is_empty(area)) return {};
  const Quadtree& largest = *std::ranges::max_element(parts, {}, &Quadtree::leaves);
  auto cover = place_cover<DiffSquare>(largest, area, least_level);
  for (int i = 0; i < 4; ++i) {
    for (int part = 0; part < 3; ++part)
      cover.squares[i].nodes[part] = take_node(cover, parts[part], i % 2, i / 2);
  }
  return cover;
}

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
