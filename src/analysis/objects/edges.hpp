// Objects are analysed on the plane. These functions make that work near a joined edge.
#pragma once

#include "analysis/objects/cells.hpp"

namespace lifelab {

/// Whether any edge is joined to another with a twist or a shift.
bool is_twisted(const Grid& grid);

/// The cells on the plane. Those of a plain torus or tube get a margin of copies, as wide and as
/// high as `margin`.
World unrolled(const World& world, const Cell& margin);
/// The same, with enough margin that an object crossing any edge appears whole somewhere.
World unrolled(const World& world);

/// Whether any of `cells` is within reach of a cell of `world` across a joined edge.
bool reaches_across(const Cells& cells, const World& world);

}  // namespace lifelab
