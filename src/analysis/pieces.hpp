// A growing world, cut into pieces that do not act on each other.
//
// Ash is split by distance, which would not work here: the gliders of a dense stream, or a puffer's
// row of blinkers, are each within reach of the next, all the way to the engine.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/growth.hpp"

namespace lifelab {

/// The numbers of generations to try for `pieces_of`, in ascending order. An object is one piece
/// only if it is watched for long enough, and most need just a few generations.
std::vector<std::int64_t> watching_times(const Growth& growth);

/// The pieces after the given number of `recurrences`. Two cells are in one piece if their
/// ancestors touched or interacted in the last `watched` generations.
std::vector<Cells> pieces_of(const Growth& growth, int recurrences, std::int64_t watched,
                             const AnalysisContext& context);

}  // namespace lifelab
