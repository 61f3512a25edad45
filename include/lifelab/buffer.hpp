// Converts cells to and from raw buffers, such as other libraries' arrays and bitmaps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// A buffer holds a window's rows from the top, without padding. It always marks the live cells,
/// even when the background is live and the world stores the dead ones. Under a rule with more than
/// two states each byte is a cell's state, and `to_buffer` rejects `bits`.
enum class Packing {
  bytes,  ///< a byte for each cell: 0 is dead and 1 live
  bits,   ///< the leftmost cell in the lowest bit; each row starts a new byte
};

struct BufferOptions {
  Packing packing = Packing::bytes;
};

/// The buffer size for `window`, in bytes. Throws `Error` for more than 2^38 cells.
std::size_t buffer_size(const Window& window, Packing packing = Packing::bytes);

/// A world at generation 0 with the cells of `buffer` placed in `window`. Throws `Error` if the
/// buffer's size is not `buffer_size`, a byte is not a valid state, or a cell is off the grid.
World from_buffer(std::span<const std::uint8_t> buffer, const Window& window, const Rule& rule = {},
                  const Grid& grid = {}, const BufferOptions& options = {});

/// Fills `buffer` with the cells in `window`. Cells outside the grid read as background.
void to_buffer(const World& world, const Window& window, std::span<std::uint8_t> buffer,
               const BufferOptions& options = {});

/// A world at generation 0 with these cells, in any order. `states` has each cell's state, or is
/// empty for state 1. A cell that is listed twice gets the higher state. Throws `Error` if a state
/// is not valid or a cell is off the grid.
World from_coordinates(std::span<const Cell> cells, const Rule& rule = {}, const Grid& grid = {},
                       std::span<const std::uint8_t> states = {});

/// The world's cells in reading order. Throws `Error` as `World::begin` does.
std::vector<Cell> coordinates(const World& world);

/// The number of live neighbors of each cell in `window`, one byte per cell. Throws `Error` for
/// more than 2^28 cells, or if a count of a Larger than Life rule does not fit a byte.
std::vector<std::uint8_t> neighbor_counts_buffer(const World& world, const Window& window);

}  // namespace lifelab
