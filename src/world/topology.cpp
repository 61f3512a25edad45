#include "world/topology.hpp"

#include <utility>

#include "support/bits.hpp"
#include "world/tree/operations.hpp"

namespace lifelab {
namespace {

/// -1 before the first line, 1 after the last.
std::int64_t beyond(std::int64_t position, std::int64_t side) {
  if (side == 0) return 0;
  return (position >= side ? 1 : 0) - (position < 0 ? 1 : 0);
}

std::int64_t wrapped(std::int64_t position, std::int64_t side) {
  return beyond(position, side) == 0 ? position : position - floor_div(position, side) * side;
}

}  // namespace

std::optional<Cell> Topology::resolve(const Grid& grid, Cell place) {
  const std::int64_t width = grid.width_;
  const std::int64_t height = grid.height_;
  const std::int64_t across = beyond(place.x, width);
  const std::int64_t down = beyond(place.y, height);
  if (across == 0 && down == 0) return place;
  const Cell nearest{place.x - across, place.y - down};
  const auto [x, y] = place;
  switch (grid.kind_) {
    case Grid::Kind::torus:
      place = {x + down * grid.shift_x_, y + across * grid.shift_y_};
      break;
    case Grid::Kind::klein_bottle:
      if (grid.twists_x_ && down != 0) place.x = width - 1 - x - grid.shift_x_;
      if (!grid.twists_x_ && across != 0) place.y = height - 1 - y - grid.shift_y_;
      break;
    case Grid::Kind::cross_surface:
      place = {down != 0 ? width - 1 - x : x, across != 0 ? height - 1 - y : y};
      break;
    case Grid::Kind::sphere:
      return across != 0 && down != 0 ? nearest : Cell{nearest.y, nearest.x};
    default:
      return std::nullopt;
  }
  return Cell{wrapped(place.x, width), wrapped(place.y, height)};
}

std::optional<Grid> Topology::transformed(Grid grid, const Symmetry& symmetry) {
  const bool is_klein = grid.kind_ == Grid::Kind::klein_bottle;
  if (symmetry.swap) {
    std::swap(grid.width_, grid.height_);
    std::swap(grid.shift_x_, grid.shift_y_);
    grid.twists_x_ = is_klein && !grid.twists_x_;
  }
  if (is_klein) {  // it can only be shifted by +1
    const bool reverses_shift =
        (symmetry.reverse_x && grid.shift_x_ != 0) || (symmetry.reverse_y && grid.shift_y_ != 0);
    return reverses_shift ? std::nullopt : std::optional{grid};
  }
  if (symmetry.reverse_x == symmetry.reverse_y) return grid;
  grid.shift_x_ = -grid.shift_x_;
  grid.shift_y_ = -grid.shift_y_;
  return grid.kind_ == Grid::Kind::sphere ? std::nullopt : std::optional{grid};
}

std::optional<Cell> cell_at(const Grid& grid, const Cell& place) {
  const Cell half{grid.width() / 2, grid.height() / 2};
  const auto found = Topology::resolve(grid, {place.x + half.x, place.y + half.y});
  return found ? std::optional{Cell{found->x - half.x, found->y - half.y}} : std::nullopt;
}

}  // namespace lifelab
