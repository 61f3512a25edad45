// Cells to and from plain memory, as other libraries hold their arrays and bitmaps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// A buffer holds the rows of a window from the top, with no gaps between them. It marks the live
/// cells, also where a live background makes a world hold the dead ones. Under a rule with more
/// than two states a byte is its cell's state, and `to_buffer` refuses bits.
enum class Packing {
  bytes,  ///< a byte for each cell: 0 is dead and 1 live
  bits,   ///< the leftmost cell in the lowest bit; each row starts a new byte
};

struct BufferOptions {
  Packing packing = Packing::bytes;
};

/// The bytes that the cells of `window` take. Throws `Error` for more than 2^38 cells.
std::size_t buffer_size(const Window& window, Packing packing = Packing::bytes);

/// The world at generation 0 that has the cells of `buffer` in `window`. Throws `Error` if the
/// buffer's size is not `buffer_size`, a byte is no state, or a cell would lie off the grid.
World from_buffer(std::span<const std::uint8_t> buffer, const Window& window, const Rule& rule = {},
                  const Grid& grid = {}, const BufferOptions& options = {});

/// Fills `buffer` with the cells in `window`. Beyond the edge of a grid lies background.
void to_buffer(const World& world, const Window& window, std::span<std::uint8_t> buffer,
               const BufferOptions& options = {});

/// The number of live neighbors of each cell in `window`, a byte for each. Throws `Error` for more
/// than 2^28 cells.
std::vector<std::uint8_t> neighbor_counts_buffer(const World& world, const Window& window);

}  // namespace lifelab
