// The engines for rules with more than two states.
//
// `tiles` is the `StateTileEngine`, which runs on any grid. It tracks which `StateTile`s are
// changing, and a `TileStepper` steps their cells: as bit planes for Generations and History, and
// as one byte per cell otherwise. `hashlife` is the two-state engine with a `StateWorker`, whose
// leaves are also bytes. Both step bytes with a `ByteRule`.
#pragma once

#include "engine/engine.hpp"

namespace lifelab {

extern const EngineTraits state_tile_traits;
extern const EngineTraits state_hashlife_traits;

}  // namespace lifelab
