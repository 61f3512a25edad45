#include <algorithm>

#include "engine/states/state_tile.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

int length_inside(std::int64_t tile, std::int64_t side) {
  return side == 0 ? leaf_size
                   : static_cast<int>(std::min<std::int64_t>(side - tile * leaf_size, leaf_size));
}

/// Whether the previous and next tiles along one axis line up with this one.
bool is_side_by_side(std::int64_t tile, std::int64_t side, const Grid& grid) {
  if (side == 0 || grid.kind() == Grid::Kind::box) return true;
  if (tile > 0 && (tile + 1) * leaf_size < side) return true;
  return Topology::is_plain(grid) && side % leaf_size == 0;
}

Cell tile_of(const Cell& cell) { return {cell.x >> leaf_level, cell.y >> leaf_level}; }

/// The grid cell that appears at offset (`x`, `y`) from the tile's top-left corner.
std::optional<Cell> seen_at(const StateTile& tile, int x, int y, const Grid& grid) {
  return Topology::resolve(grid, {tile.place.x * leaf_size + x, tile.place.y * leaf_size + y});
}

void add_ghost(StateTile& tile, int x, int y, const Grid& grid) {
  const Cell cell = seen_at(tile, x, y, grid).value();
  const std::optional place{tile_of(cell)};
  const auto link = static_cast<std::size_t>(
      std::ranges::find(tile.links, place, &StateTile::Link::place) - tile.links.begin());
  if (link == tile.links.size()) tile.links.push_back({.place = place});
  const auto narrow = [](std::int64_t number) { return static_cast<std::int8_t>(number); };
  tile.ghosts.push_back({narrow(x), narrow(y), narrow(cell.x & 63), narrow(cell.y & 63),
                         static_cast<std::uint8_t>(link)});
}

}  // namespace

void lay_out(StateTile& tile, const Grid& grid) {
  tile.width = length_inside(tile.place.x, grid.width());
  tile.height = length_inside(tile.place.y, grid.height());
  if (is_side_by_side(tile.place.x, grid.width(), grid) &&
      is_side_by_side(tile.place.y, grid.height(), grid)) {
    for (const int y : {-1, 0, tile.height}) {
      for (const int x : {-1, 0, tile.width}) {
        const auto cell = seen_at(tile, x, y, grid);
        tile.links.push_back({.place = cell ? std::optional{tile_of(*cell)} : std::nullopt});
      }
    }
    return;
  }
  for (int x = -1; x <= tile.width; ++x) {
    for (const int y : {-1, tile.height}) add_ghost(tile, x, y, grid);
  }
  for (int y = 0; y < tile.height; ++y) {
    for (const int x : {-1, tile.width}) add_ghost(tile, x, y, grid);
  }
}

}  // namespace lifelab
