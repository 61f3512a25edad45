#pragma once

#include "engine/states/state_tile.hpp"

namespace lifelab {

/// Sets a tile's size, its ghosts and the places of its links, given its `place`. Tiles are
/// numbered from the grid's top-left cell, or from any point along an infinite side.
void lay_out(StateTile& tile, const Grid& grid);

}  // namespace lifelab
