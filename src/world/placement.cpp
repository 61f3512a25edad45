#include "world/placement.hpp"

#include <lifelab/error.hpp>

#include "support/big_math.hpp"
#include "world/access.hpp"
#include "world/topology.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

bool lies_between(const BigInt& start, const BigInt& length, std::int64_t side) {
  return side == 0 || (start >= -(side / 2) && start + length <= side - side / 2);
}

void check_size(const Window& bounds, const Grid& grid) {
  const auto check = [](const BigInt& length, std::int64_t side, std::string_view how) {
    if (side == 0 || length <= side) return;
    throw Error(fmt::format("the pattern is {} {} but the grid is only {}; choose a larger grid",
                            length, how, side));
  };
  check(bounds.width, grid.width(), "wide");
  check(bounds.height, grid.height(), "high");
}

/// Wraps the cells across one pair of edges. Each wrap slides them along the edges by `shift`.
Quadtree folded(const Quadtree& cells, bool is_x, std::int64_t side, std::int64_t shift) {
  const auto bounds = cells.bounds();
  if (!bounds || side == 0) return cells;
  const BigInt start = (is_x ? bounds->x : bounds->y) + side / 2;
  const BigInt end = start + (is_x ? bounds->width : bounds->height);
  Quadtree all;
  for (BigInt turn = (start - floor_mod(start, side)) / side; turn * side < end; ++turn) {
    Window strip = *bounds;
    (is_x ? strip.x : strip.y) = turn * side - side / 2;
    (is_x ? strip.width : strip.height) = side;
    const BigInt back = -turn * side;
    const BigInt along = turn * shift;
    all =
        combine(all, crop(cells, strip).moved(is_x ? back : along, is_x ? along : back), set_union);
  }
  return all;
}

}  // namespace

bool lies_inside(const Window& bounds, const Grid& grid) {
  return lies_between(bounds.x, bounds.width, grid.width()) &&
         lies_between(bounds.y, bounds.height, grid.height());
}

Offset centring(const Window& bounds, const Grid& grid) {
  check_size(bounds, grid);
  return {grid.width() == 0 ? 0 : -(bounds.width / 2) - bounds.x,
          grid.height() == 0 ? 0 : -(bounds.height / 2) - bounds.y};
}

void check_inside(const Quadtree& cells, const Grid& grid) {
  const auto bounds = grid != Grid::plane() ? cells.bounds() : std::nullopt;
  if (!bounds || lies_inside(*bounds, grid)) return;
  throw Error(fmt::format("cells would lie beyond the edge of {}, whose centre is (0, 0)",
                          grid.to_string()));
}

Quadtree wrapped(const Quadtree& cells, const Grid& grid) {
  if (grid.kind() != Grid::Kind::torus) {
    check_inside(cells, grid);
    return cells;
  }
  const auto bounds = cells.bounds();
  if (!bounds || lies_inside(*bounds, grid)) return cells;
  check_size(*bounds, grid);
  // Wrap the shifted edges first, because the shift pushes cells across the other two.
  const Cell shift = Topology::shift(grid);
  if (shift.y != 0)
    return folded(folded(cells, true, grid.width(), shift.y), false, grid.height(), 0);
  return folded(folded(cells, false, grid.height(), shift.x), true, grid.width(), 0);
}

// The occupied cells are wrapped first, so they are the ones checked against the grid.
World with_wrapped(const World& world, const StateTree& cells) {
  return with_states(
      world, cells.mapped([&](const Quadtree& tree) { return wrapped(tree, world.grid()); }));
}

}  // namespace lifelab
