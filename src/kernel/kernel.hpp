// The bit-sliced step. It is written once, in steps.cpp, and compiled for each instruction set;
// a `Kernel` is one of those builds. The engines own the memory and say what to step.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "kernel/kernel_rule.hpp"
#include "support/bits.hpp"

namespace lifelab {

/// Copies some bits of one word of a row to another word of it.
struct BitMove {
  std::size_t from;
  std::size_t to;
  int rotation;  ///< to the left
  Word mask;     ///< of the destination
};

/// Several generations of a band of a finite grid, in one pass over its memory.
///
/// Columns are interleaved: a row of n vectors keeps cell x in vector x % n, at position x / n, and
/// positions run through the lanes before they run through the bits. So the cells to the left and
/// right of a whole vector are the vectors beside it, and only the two ends of a row need a shift.
struct Sweep {
  /// `generations` ghost rows, the band's `height` rows, as many ghost rows again, and one spare.
  /// Each generation is written one row higher, so the result starts at `rows[0]`.
  Word* const* rows = nullptr;
  std::int64_t height = 0;
  std::int64_t vectors = 0;
  int generations = 0;

  /// Whether the last position of a row is beside its first. Else dead cells lie beyond both.
  bool wraps = false;
  /// Fills the ghost columns of a torus that is narrower than its rows.
  std::span<const BitMove> ghost_columns{};
  /// A row of the bits that are cells of the grid, and the vector with the first that is not.
  const Word* inside = nullptr;
  std::int64_t edge_vector = 0;
  /// Whether the band ends at an edge of a box.
  bool dead_above = false;
  bool dead_below = false;
};

/// A tile is stepped as 64×64 cells in registers. The outer 4 on each side are a halo of its
/// neighbors' cells, which is good for 4 generations; the 56×56 inside are its own.
inline constexpr int tile_halo = 4;
inline constexpr int tile_size = 64 - 2 * tile_halo;

/// Neighbors are numbered in reading order, so the opposite of d is 7 - d.
enum Direction { north_west, north, north_east, west, east, south_west, south, south_east };

/// Bit d: the cells that neighbor d can see have changed. Bit 8: some cell has.
using TileChanges = std::uint16_t;
inline constexpr TileChanges tile_changed = 1U << 8;

/// 1,088 bytes. Rows are interleaved (see `word_of_row`) and the halo is stored as dead cells.
struct alignas(64) TileCells {
  /// One buffer for even passes and one for odd. A pass overwrites the state of two passes ago,
  /// and "changed" means different from that: a tile that blinks is as quiet as a still one.
  std::array<Bitmap, 2> buffers{};
  std::array<TileCells*, 8> neighbors{};
};

struct TilePass {
  std::span<TileCells* const> tiles;
  TileChanges* changes;  ///< out: one for each tile
  unsigned source;       ///< the buffer to read
  int generations;       ///< from 0 to `tile_halo`
};

/// Where a 64×64 square keeps its row `y`. With n vectors it goes to vector y % n, lane y / n, so
/// that the rows above and below a whole vector are the vectors beside it.
constexpr int word_of_row(int y, int lanes) {
  const int vectors = 64 / lanes;
  return y % vectors * lanes + y / vectors;
}

/// HashLife's leaf: 32×32 cells, with its rows in the order of `leaf_slot_of_row`.
using LeafRow = std::uint32_t;
struct alignas(64) LeafCells {
  std::array<LeafRow, 32> rows;
};
using LeafQuadrants = std::array<const LeafCells*, 4>;

/// The order in which a leaf fills half the lanes of each vector of a square.
constexpr int leaf_slot_of_row(int y, int lanes) {
  const int vectors = 64 / lanes;
  return lanes < 4 ? y : y % vectors * (lanes / 2) + y / vectors;
}

/// A field for one soup, in which only the blocks near a change are stepped. It is cut into upright
/// strips of 28 columns. A row of a strip is 32 bits, with 2 columns of each neighbor as a halo,
/// and the rows follow each other in memory, so a load that is off by one gives the rows above or
/// below. Each strip has 64 blocks, so a word has a bit for each.
using ArenaRow = std::uint32_t;
inline constexpr int arena_strips = 32;
inline constexpr int arena_halo = 2;
inline constexpr int arena_width = 32 - 2 * arena_halo;
inline constexpr ArenaRow arena_own_columns = low_bits(arena_width) << arena_halo;
constexpr int arena_block_rows(int lanes) { return lanes == 8 ? 16 : 8; }
/// With padding, which keeps neighboring strips out of each other's way in the cache.
constexpr int arena_strip_rows(int lanes) { return 64 * arena_block_rows(lanes) + 48; }

using ArenaBlocks = std::array<Word, arena_strips>;

constexpr bool is_on_arena_border(int first_strip, int last_strip, Word blocks) {
  return first_strip == 0 || last_strip == arena_strips - 1 || (blocks & (1 | Word{1} << 63)) != 0;
}

struct ArenaCells {
  /// The latest even generation, and the odd one before it. A block that sleeps is right in both,
  /// so oscillators of period 2 cost nothing.
  ArenaRow* even = nullptr;
  ArenaRow* odd = nullptr;
  ArenaBlocks awake{};
  ArenaBlocks touched{};  ///< gathers the blocks that are woken
  int first_strip = 0;    ///< no strip beyond these two is awake
  int last_strip = 0;
  bool is_overrun = false;  ///< whether a block on the border is awake, which ends the run
};

struct Kernel {
  std::string_view name;
  int lanes;  ///< words in a vector

  void (*sweep)(const Sweep& sweep, const KernelRule& rule);
  void (*step_tiles)(const TilePass& pass, const KernelRule& rule);
  /// Steps one square in place. Each generation spoils one more cell from every edge.
  void (*step_square)(Bitmap& square, int generations, const KernelRule& rule);
  /// The centre of four leaves after at most 16 generations.
  void (*step_leaves)(const LeafQuadrants& leaves, int generations, const KernelRule& rule,
                      LeafCells& centre);
  /// Makes rounds of two generations, and returns how many: fewer if all sleeps or is overrun.
  int (*step_arena)(ArenaCells& arena, int rounds, const KernelRule& rule);
};

}  // namespace lifelab
