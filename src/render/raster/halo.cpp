#include <cstdlib>

#include "render/framing.hpp"
#include "render/raster/squares.hpp"
#include "world/access.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

/// Cells side by side in a row or a column.
struct Line {
  Cell first;
  Cell step;
  std::int64_t length;

  [[nodiscard]] Cell at(std::int64_t i) const {
    return {first.x + i * step.x, first.y + i * step.y};
  }
  [[nodiscard]] Window window() const {
    const Cell last = at(length - 1);
    return hull({first.x, first.y, 1, 1}, {last.x, last.y, 1, 1});
  }
};

/// The grid cells that appear along `halo`, for as long as they also form a line. A shifted edge
/// breaks that line once.
Line source_of(const Line& halo, const Grid& grid) {
  const auto seen = [&](std::int64_t i) { return *cell_at(grid, halo.at(i)); };
  Line source{seen(0), halo.step, 1};
  if (halo.length == 1) return source;
  const Cell step{seen(1).x - source.first.x, seen(1).y - source.first.y};
  if (std::abs(step.x) + std::abs(step.y) != 1) return source;
  source.step = step;
  for (std::int64_t too_long = halo.length + 1; source.length + 1 < too_long;) {
    const std::int64_t length = (source.length + too_long) / 2;
    (seen(length - 1) == source.at(length - 1) ? source.length : too_long) = length;
  }
  return source;
}

/// The live cells of `source`, laid along `halo`.
Quadtree copy_line(const Quadtree& cells, const Line& source, const Line& halo) {
  const Quadtree live = crop(cells, source.window());
  const auto bounds = live.bounds();
  if (!bounds) return {};
  const bool reverses = source.step.x + source.step.y < 0;
  const Quadtree turned =
      transform(StateTree{live}, {.swap = (source.step.x == 0) != (halo.step.x == 0),
                                  .reverse_x = reverses,
                                  .reverse_y = reverses})
          .occupied;
  const BigInt nearest = bounds->x - source.first.x + bounds->y - source.first.y;
  const BigInt farthest = nearest + bounds->width + bounds->height - 2;
  const Cell place = halo.at((reverses ? -farthest : nearest).to_int64());
  return turned.moved(place.x - bounds->x, place.y - bounds->y);
}

Quadtree copy_side(const Quadtree& cells, const Window& side, const Grid& grid) {
  if (!grid.is_finite()) {  // a tube, which is joined straight and may be longer than 64 bits
    const BigInt dx = side.x < 0 ? grid.width() : -grid.width();
    const BigInt dy = side.y < 0 ? grid.height() : -grid.height();
    return crop(cells.moved(-dx, -dy), side);
  }
  Line halo{{side.x.to_int64(), side.y.to_int64()},
            side.height == 1 ? Cell{1, 0} : Cell{0, 1},
            (side.width * side.height).to_int64()};
  Quadtree copies;
  while (halo.length > 0) {
    const Line source = source_of(halo, grid);
    copies = combine(copies, copy_line(cells, source, halo), set_union);
    halo = {halo.at(source.length), halo.step, halo.length - source.length};
  }
  return copies;
}

}  // namespace

Quadtree with_halo(const World& world, const Window& window) {
  const Grid& grid = world.grid();
  if (grid.kind() == Grid::Kind::box) return live_cells(world);
  const Quadtree cells = live_cells(world);
  const Window ring = widened(window, 1);
  const Window inside = within(ring, grid);
  // Three by three parts: the sides and corners that stick out, around what is inside.
  const std::array xs{ring.x, inside.x, inside.x + inside.width, ring.x + ring.width};
  const std::array ys{ring.y, inside.y, inside.y + inside.height, ring.y + ring.height};
  Quadtree halo;
  for (int i = 0; i < 9; ++i) {
    const Window part{xs[i % 3], ys[i / 3], xs[i % 3 + 1] - xs[i % 3], ys[i / 3 + 1] - ys[i / 3]};
    if (i != 4 && !is_empty(part)) halo = combine(halo, copy_side(cells, part, grid), set_union);
  }
  return combine(cells, halo, set_union);
}

}  // namespace lifelab
