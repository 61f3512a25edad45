#pragma once

#include <lifelab/world.hpp>

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// The world's live cells, plus copies just outside the grid's edges of the cells that neighbor
/// `window` across them. The window must lie on the grid. Its cells then have all their neighbors
/// next to them, as on the plane.
Quadtree with_halo(const World& world, const Window& window);

}  // namespace lifelab
