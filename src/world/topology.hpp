#pragma once

#include <optional>
#include <string>

#include <lifelab/grid.hpp>

namespace lifelab {

struct Symmetry;

/// How the edges of a grid are joined. On finite axes, coordinates here are relative to the grid's
/// top-left.
struct Topology {
  /// Maps `place`, which is on the grid or just outside it, to a cell of the grid. Returns nothing
  /// outside a box.
  static std::optional<Cell> resolve(const Grid& grid, Cell place);

  /// Whether the edges are dead, or joined without twist or shift. If so, a halo of any depth is a
  /// simple copy, and engines can run several generations between halo updates.
  static bool is_plain(const Grid& grid) {
    return grid.kind_ <= Grid::Kind::torus && grid.shift_x_ == 0 && grid.shift_y_ == 0;
  }

  /// How far a cell slides along the top edge when it leaves by the bottom one of a torus, and down
  /// the left edge when it leaves by the right one.
  static Cell shift(const Grid& grid) { return {grid.shift_x_, grid.shift_y_}; }

  /// The image of a grid, unless no `Grid` has its edges joined that way.
  static std::optional<Grid> transformed(Grid grid, const Symmetry& symmetry);

  /// The rule's suffix in a file: `:P30,20`, `:T30+5,20`, or nothing for the plane.
  static std::string suffix(const Grid& grid);
};

/// `Topology::resolve` in a world's own coordinates.
std::optional<Cell> cell_at(const Grid& grid, const Cell& place);

}  // namespace lifelab
