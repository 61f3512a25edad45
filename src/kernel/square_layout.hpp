#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <lifelab/cell.hpp>

namespace lifelab {

/// The index of row `y` in a square of `side` by `side` cells. With n vectors the row is in vector
/// y % n at position y / n, so the rows above and below a whole vector are the adjacent vectors.
constexpr int slot_of_row(int y, int side, int lanes) {
  const int places = 64 * lanes / side;
  const int vectors = side / places;
  return y % vectors * places + y / vectors;
}

/// A tile is stepped as 32×32 cells in registers. The outer 2 on each side are a halo of its
/// neighbors' cells, enough for 2 generations; the inner 28×28 are its own. Larger tiles cost less
/// per cell, but wake far more cells around a glider or the last sparks of a soup.
inline constexpr int tile_side = 32;
inline constexpr int tile_halo = 2;
inline constexpr int tile_size = tile_side - 2 * tile_halo;

/// In the order of `slot_of_row`, with the halo stored as dead cells.
using TileRow = std::uint32_t;
using TileRows = std::array<TileRow, tile_side>;

/// A tile's index in the array of tiles. Tile 0 is empty, and stands for any missing tile.
using TileId = std::uint32_t;
inline constexpr TileId no_tile = 0;

/// Neighbors are numbered in reading order, so the opposite of d is 7 - d.
enum Direction { north_west, north, north_east, west, east, south_west, south, south_east };

/// 320 bytes.
struct alignas(64) Tile {
  /// One buffer for even passes and one for odd. A pass overwrites the state of two passes ago, and
  /// "changed" means different from that, so a blinking tile sleeps just like a still one.
  std::array<TileRows, 2> buffers{};
  std::array<TileId, 8> neighbors{};
  Cell place;            ///< the column and row of the tile
  bool at_edge = false;  ///< whether its halo reaches beyond a finite grid
};

/// A tile whose changes a missing neighbor would see.
struct Frontier {
  TileId tile;
  unsigned sides;  ///< bit d is set if neighbor d would see them
};

struct TilePass {
  static constexpr int most_woken = 9;  ///< the most that one tile can wake
  /// With more tiles awake, their sleeping neighbors are seldom in the cache.
  static constexpr std::size_t most_in_cache = 4096;

  Tile* tiles;
  std::span<const TileId> awake;
  unsigned source;  ///< the buffer to read
  int generations;  ///< from 0 to `tile_halo`

  /// The ends of two lists that the pass appends to. The first gets each changed tile and each
  /// neighbor that can see it, with duplicates.
  TileId* woken;
  Frontier* frontier;
};

/// HashLife's leaf: 32×32 cells, with its rows in the order of `leaf_slot_of_row`.
using LeafRow = std::uint32_t;
struct alignas(64) LeafCells {
  std::array<LeafRow, 32> rows;
};

/// The order in which a leaf fills half the lanes of each vector of a square.
constexpr int leaf_slot_of_row(int y, int lanes) {
  const int vectors = 64 / lanes;
  return lanes < 4 ? y : y % vectors * (lanes / 2) + y / vectors;
}

}  // namespace lifelab
