#pragma once

#include <lifelab/world.hpp>

namespace lifelab {

/// Takes a world of spaceships, oscillators and still lifes back in time, so that running the
/// result for `generations` gives `world`. The time taken does not depend on `generations`.
/// Rewinding generation 10 by 2 gives generation 8, and rewinding it by 20 gives generation 0.
///
/// Throws `Error`, naming the objects, if two would have touched or disturbed each other, or one
/// would have reached an edge of the grid. It also does if some cells are not in an object with a
/// period up to 1024. Under History and Super, only the live cells are kept.
World rewind(const World& world, const BigInt& generations, const Control& control = {});

}  // namespace lifelab
