#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <lifelab/cell.hpp>

namespace lifelab {

/// Where a square of `side` by `side` cells keeps its row `y`. With n vectors it goes to vector
/// y % n, place y / n, so that the rows above and below a whole vector are the vectors beside it.
constexpr int slot_of_row(int y, int side, int lanes) {
  const int places = 64 * lanes / side;
  const int vectors = side / places;
  return y % vectors * places + y / vectors;
}

/// A tile is stepped as 32×32 cells in registers. The outer 2 on each side are a halo of its
/// neighbors' cells, which is good for 2 generations; the 28×28 inside are its own. Larger tiles
/// cost less for a cell, but wake far more cells around a glider or the last sparks of a soup.
inline constexpr int tile_side = 32;
inline constexpr int tile_halo = 2;
inline constexpr int tile_size = tile_side - 2 * tile_halo;

/// In the order of `slot_of_row`, with the halo stored as dead cells.
using TileRow = std::uint32_t;
using TileRows = std::array<TileRow, tile_side>;

/// A tile's place in the array of all. The first is empty, and stands for any that is missing.
using TileId = std::uint32_t;
inline constexpr TileId no_tile = 0;

/// Neighbors are numbered in reading order, so the opposite of d is 7 - d.
enum Direction { north_west, north, north_east, west, east, south_west, south, south_east };

/// 320 bytes.
struct alignas(64) Tile {
  /// One buffer for even passes and one for odd. A pass overwrites the state of two passes ago,
  /// and "changed" means different from that: a tile that blinks is as quiet as a still one.
  std::array<TileRows, 2> buffers{};
  std::array<TileId, 8> neighbors{};
  Cell place;            ///< the column and row of the tile
  bool at_edge = false;  ///< whether its halo reaches beyond a finite grid
};

/// A tile whose changes a missing neighbor would see.
struct Frontier {
  TileId tile;
  unsigned sides;  ///< bit d: neighbor d would
};

struct TilePass {
  static constexpr int most_woken = 9;  ///< by one tile
  /// With more tiles awake, their sleeping neighbors are seldom in the cache.
  static constexpr std::size_t most_in_cache = 4096;

  Tile* tiles;
  std::span<const TileId> awake;
  unsigned source;  ///< the buffer to read
  int generations;  ///< from 0 to `tile_halo`

  /// The ends of two lists, which the pass moves on. The first gets each tile that changed and each
  /// neighbor that can see it, with repeats.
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
