// Keeps cells on their grid.
#pragma once

#include <lifelab/world.hpp>

#include "world/tree/state_tree.hpp"

namespace lifelab {

/// Whether `bounds` lie inside the grid.
bool lies_inside(const Window& bounds, const Grid& grid);

/// Throws `Error` if a cell lies beyond an edge of the grid.
void check_inside(const Quadtree& cells, const Grid& grid);

/// The offset that centres `bounds` between the grid's edges. Throws `Error` if they cannot fit.
Offset centring(const Window& bounds, const Grid& grid);

/// Wraps cells that have crossed an edge of a torus. Throws `Error` if they have crossed any other
/// kind of edge.
Quadtree wrapped(const Quadtree& cells, const Grid& grid);
/// `world` with these cells, wrapped in the same way.
World with_wrapped(const World& world, const StateTree& cells);

}  // namespace lifelab
