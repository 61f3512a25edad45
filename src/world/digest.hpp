// A hash of all the cells. Stored checkpoints depend on it, bit for bit.
#pragma once

#include <span>

#include <lifelab/world.hpp>

#include "support/bits.hpp"

namespace lifelab {

/// Equal cells have the same digest, whatever the shape of their trees. Translated cells may too,
/// since on an infinite grid positions are relative to the bounds. On a finite grid small enough
/// for a bitmap file, the digest is the sum of `row_digest` over the rows, so each rank of an MPI
/// job can compute its own part.
Word cells_digest(const World& world);
/// `y` counts from the top of the grid, and `row` from its left.
Word row_digest(std::uint64_t y, std::span<const Word> row);

}  // namespace lifelab
