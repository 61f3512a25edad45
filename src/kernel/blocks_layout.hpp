#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "support/bits.hpp"

namespace lifelab {

/// A row of a vertical strip of the plane: its own 28 cells, and on each side a halo with a copy of
/// 2 cells of the next strip. That is enough for 2 generations.
using StripRow = std::uint32_t;
inline constexpr int strip_halo = 2;
inline constexpr int strip_width = 32 - 2 * strip_halo;
inline constexpr StripRow own_columns = low_bits(strip_width) << strip_halo;

/// A block is the part of a strip that is stepped or sleeps as a whole. A smaller one would step
/// fewer cells, but lose more than that in bookkeeping.
inline constexpr int block_height = 16;
using BlockRows = std::array<StripRow, block_height>;

/// The latest even generation of a block, and the latest odd one. A sleeping block is correct in
/// both, so oscillators of period 2 cost nothing. In the odd one the outermost columns are invalid.
struct alignas(64) StripBlock {
  std::array<BlockRows, 2> buffers;
};

/// A tile is a few blocks of a strip, one above the other, that are allocated and woken together.
/// Tile 0 is empty, and stands for a missing tile.
using TileId = std::uint32_t;
inline constexpr TileId no_tile = 0;
inline constexpr int tile_blocks = 8;

/// A block's index in all the tiles, times 16. An instruction can scale that to the address of the
/// block or of its links, which saves a fifth of the work.
using BlockId = std::uint32_t;
inline constexpr BlockId block_step = 16;
constexpr BlockId block_of(TileId tile, int block = 0) {
  return (tile * tile_blocks + block) * block_step;
}
constexpr TileId tile_of(BlockId id) { return id / block_step / tile_blocks; }
constexpr int place_in_tile(BlockId id) { return id / block_step % tile_blocks; }

/// The opposite of side n is 3 - n.
enum Side { north, west, east, south };
using BlockLinks = std::array<BlockId, 4>;

/// The halo of the strip on one side, given a row of own cells.
constexpr StripRow halo_for(Side side, StripRow cells) {
  return side == west ? cells << strip_width : cells >> strip_width;
}

/// A tile is woken by a word with a bit for each pair of rows in which it sees a change. The blocks
/// within one pair of those are awake, and this has a bit for each.
constexpr unsigned awake_blocks(Word woken) {
  return static_cast<unsigned>(bits_of_bytes(nonzero_bytes(woken | woken << 1 | woken >> 1)));
}
/// What those pairs wake in the tile above or below: the second pair from its end, which reaches no
/// further tile.
constexpr Word woken_beyond(Side side, Word woken) {
  return side == north ? (woken & 1) << 62 : woken >> 63 << 1;
}

/// A list with enough room after its end.
struct IdList {
  std::uint32_t* ids = nullptr;
  std::size_t size = 0;
};

/// One thread's share of the work. Only it writes to the tiles in its range.
///
/// From an even generation, a pass lists the awake blocks, clears `woken` and steps them. From an
/// odd one, it steps the same blocks, copies their changes into the halos on either side, and wakes
/// and lists the tiles that see those changes.
struct BlockPass {
  StripBlock* cells = nullptr;
  const BlockLinks* links = nullptr;
  Word* woken = nullptr;
  /// For each tile, a bit for each block that the kernel is to step.
  const std::uint8_t* inner_blocks = nullptr;
  TileId first_owned = 0;
  TileId end_of_owned = 0;

  IdList tiles{};   ///< those that are woken
  IdList blocks{};  ///< those that are awake
  /// Gets `id + side` for each block whose changes a tile outside the range may see.
  IdList deferred{};
  /// Two lists, each with room for all the `blocks` or all the `tiles`.
  std::array<std::uint32_t*, 2> scratch{};
};

}  // namespace lifelab
