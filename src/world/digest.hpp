// A hash of all the cells. Stored checkpoints depend on it, bit for bit.
#pragma once

#include <span>

#include <lifelab/world.hpp>

#include "support/bits.hpp"

namespace lifelab {

/// The same for equal cells, whatever file they came from, and it may be for shifted ones. On a
/// finite grid of any size that can be saved as a bitmap, it is the sum of `row_digest` over the
/// rows, which can be worked out in parts.
Word cells_digest(const World& world);
/// `y` counts from the top of the grid, and `row` from its left.
Word row_digest(std::uint64_t y, std::span<const Word> row);

}  // namespace lifelab
