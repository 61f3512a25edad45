// Steps tiles: gathers each one's halo, and lists those that will see a change.
#pragma once

#include <bit>

#include "kernel/square.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::LIFELAB_BUILD {

using TileSquare = Square<tile_side>;

inline constexpr TileRow own_columns = low_bits(tile_size) << tile_halo;
inline constexpr TileRow west_rim = low_bits(tile_halo) << tile_halo;
inline constexpr TileRow east_rim = low_bits(tile_halo) << tile_size;

/// Calls `visit` with each number below `Count`, as a constant.
template <int Count, typename Visit>
void unrolled(const Visit& visit) {
  [&]<int... Index>(std::integer_sequence<int, Index...>) {
    (visit(std::integral_constant<int, Index>{}), ...);
  }(std::make_integer_sequence<int, Count>{});
}

inline NarrowRows rows_from(const TileRows& tile, int slot) {
  NarrowRows rows;
  std::memcpy(&rows, &tile[slot], sizeof rows);
  return rows;
}

// A square's top rows come first in its first vectors, and its bottom rows last in its last ones.
static_assert(tile_halo <= TileSquare::vectors);
constexpr bool has_top_halo(int vector) { return vector < tile_halo; }
constexpr bool has_bottom_halo(int vector) { return vector >= TileSquare::vectors - tile_halo; }

/// `rows`, with element `Place` replaced by row `Y` of `tile`.
template <int Place, int Y>
NarrowRows with_row(NarrowRows rows, const TileRows& tile) {
  const NarrowRows row = NarrowRows{} | tile[slot_of_row(Y, tile_side, lanes)];
  return blended<Place>(rows, row);
}

/// One vector of a tile's rows, with the halo rows from the tiles above and below it.
template <int Index>
NarrowRows with_halo(const TileRows& above, const TileRows& tile, const TileRows& below) {
  NarrowRows rows = rows_from(tile, Index * narrow_rows);
  if constexpr (has_top_halo(Index)) rows = with_row<0, tile_size + Index>(rows, above);
  if constexpr (has_bottom_halo(Index))
    rows = with_row<narrow_rows - 1, 2 * tile_halo - TileSquare::vectors + Index>(rows, below);
  return rows;
}

inline TileSquare gather(TileId id, const Tile* tiles, unsigned source) {
  const Tile& tile = tiles[id];
  const auto at = [&](Direction direction) -> const TileRows& {
    return tiles[tile.neighbors[direction]].buffers[source];
  };
  TileSquare square;
  unrolled<TileSquare::vectors>([&](auto i) {
    const NarrowRows left = with_halo<i>(at(north_west), at(west), at(south_west)) >> tile_size;
    const NarrowRows middle = with_halo<i>(at(north), tile.buffers[source], at(south));
    const NarrowRows right = with_halo<i>(at(north_east), at(east), at(south_east)) << tile_size;
    square.rows[i] =
        gate(reinterpret_cast<Vector>(left), reinterpret_cast<Vector>(middle),
             reinterpret_cast<Vector>(right), [](auto p, auto q, auto r) { return p | q | r; });
  });
  return square;
}

/// Writes the tile's own cells to `buffer`, and passes each vector's changes to `note`.
template <typename Note>
void scatter(const TileSquare& square, TileRows& buffer, const Note& note) {
  unrolled<TileSquare::vectors>([&](auto i) {
    NarrowRows own = NarrowRows{} | own_columns;
    if constexpr (has_top_halo(i)) own[0] = 0;
    if constexpr (has_bottom_halo(i)) own[narrow_rows - 1] = 0;
    const NarrowRows rows = reinterpret_cast<NarrowRows>(square.rows[i]) & own;
    note(i, rows ^ rows_from(buffer, i * narrow_rows));
    std::memcpy(&buffer[i * narrow_rows], &rows, sizeof rows);
  });
}

/// The columns that each neighbor can see, in the top rim, in all rows or in the bottom rim.
inline constexpr std::array<TileRow, 8> seen_by{west_rim, own_columns, east_rim,    west_rim,
                                                east_rim, west_rim,    own_columns, east_rim};

/// Bit d is set if cells that neighbor d can see have changed, and bit 8 if any cell has.
using TileChanges = unsigned;
inline constexpr TileChanges tile_changed = 1U << 8;

#if LIFELAB_LANES >= 4

/// One for each neighbor.
using Sides = EightNumbers;

/// For each set of sides, their numbers as bytes.
inline constexpr auto side_numbers = [] {
  std::array<Word, 256> numbers{};
  for (unsigned sides = 1; sides < numbers.size(); ++sides)
    numbers[sides] = numbers[sides & (sides - 1)] << 8 | std::countr_zero(sides);
  return numbers;
}();

inline TileChanges write_back(const TileSquare& square, TileRows& buffer) {
  NarrowRows changes{};
  scatter(square, buffer, [&](int /*i*/, NarrowRows more) { changes |= more; });
  // The first of these eight elements has the tile's top rim, and the last has its bottom rim.
#if LIFELAB_LANES == 8
  changes |= reinterpret_cast<NarrowRows>(reinterpret_cast<Vector>(changes) >> 32);
  const Sides rows = converted<Sides>(reinterpret_cast<Vector>(changes));
#else
  const Sides rows = changes;
#endif
  Sides all = rows | shuffled<4, 5, 6, 7, 0, 1, 2, 3>(rows, rows);
  all |= shuffled<2, 3, 0, 1, 6, 7, 4, 5>(all, all);
  all |= shuffled<1, 0, 3, 2, 5, 4, 7, 6>(all, all);
  const Sides rims = shuffled<0, 0, 0, 0, 7, 7, 7, 7>(rows, rows);
  const Sides in_sight = shuffled<0, 1, 2, 11, 12, 5, 6, 7>(rims, all);
  return (zero_elements(in_sight & std::bit_cast<Sides>(seen_by)) ^ 255) |
         (all[0] != 0 ? tile_changed : 0);
}

/// Which tiles are woken is unpredictable, so this does not branch on it.
inline void list_woken(TileId id, TileChanges changes, TilePass& pass) {
  const Tile& tile = pass.tiles[id];
  const unsigned sides = changes & ~tile_changed;
  const auto neighbors = std::bit_cast<Sides>(tile.neighbors);
  const Sides woken = picked(neighbors, side_numbers[sides]);
  *pass.woken = id;
  std::memcpy(pass.woken + 1, &woken, sizeof woken);
  pass.woken += std::popcount(changes);
  if ((sides & zero_elements(neighbors)) != 0) [[unlikely]]
    *pass.frontier++ = {id, sides};
}

#else

inline TileChanges write_back(const TileSquare& square, TileRows& buffer) {
  constexpr int vectors = TileSquare::vectors;
  NarrowRows top{};
  NarrowRows bottom{};
  NarrowRows others{};
  scatter(square, buffer, [&](int i, NarrowRows more) {
    (i < 2 * tile_halo ? top : (i >= vectors - 2 * tile_halo ? bottom : others)) |= more;
  });
  const NarrowRows changes = top | bottom | others;
  TileRow all = 0;
  for (int place = 0; place < narrow_rows; ++place) all |= changes[place];

  TileChanges sides = 0;
  LIFELAB_UNROLL(8)
  for (int side = 0; side < 8; ++side) {
    const TileRow rows = side < west ? top[0] : (side > east ? bottom[narrow_rows - 1] : all);
    sides |= ((rows & seen_by[side]) != 0 ? 1U : 0U) << side;
  }
  return sides | (all != 0 ? tile_changed : 0);
}

inline void list_woken(TileId id, TileChanges changes, TilePass& pass) {
  if (changes == 0) return;
  *pass.woken++ = id;
  unsigned missing = 0;
  for (unsigned sides = changes & ~tile_changed; sides != 0; sides &= sides - 1) {
    const int side = std::countr_zero(sides);
    const TileId neighbor = *pass.woken++ = pass.tiles[id].neighbors[side];
    missing |= (neighbor == no_tile ? 1U : 0U) << side;
  }
  if (missing != 0) *pass.frontier++ = {id, missing};
}

#endif

/// Prefetches in two stages, because the neighbors' ids are stored in the tile.
inline void prefetch_for(TileId id, int stage, const TilePass& pass) {
  const Tile& tile = pass.tiles[id];
  prefetch(tile.buffers[pass.source ^ stage]);
  prefetch(tile.neighbors);
  if (stage == 0 || pass.awake.size() <= TilePass::most_in_cache) return;
  LIFELAB_UNROLL(8)
  for (const TileId neighbor : tile.neighbors) prefetch(pass.tiles[neighbor].buffers[pass.source]);
}

template <typename LogicAt>
void step_each_tile(TilePass& shared, const LogicAt& logic_at) {
  TilePass pass = shared;  // a local copy, which stores to the tiles cannot alias
  // The work on one tile is a long dependency chain that starts with cache misses. Running each
  // stage for a whole batch lets the chains of several tiles overlap.
  constexpr std::size_t batch_size = 32;
  std::array<TileSquare, batch_size> squares;
  std::array<TileChanges, batch_size> changes;
  for (std::span<const TileId> rest = pass.awake; !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), batch_size));
    rest = rest.subspan(batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i)
      squares[i] = gather(batch[i], pass.tiles, pass.source);
    for (int generation = 0; generation < pass.generations; ++generation) {
      for (std::size_t i = 0; i < batch.size(); ++i) {
        // Prefetch the next batch, one stage per generation.
        if (i < rest.size()) prefetch_for(rest[i], generation, pass);
        TileSquare square = squares[i];
        step_once(square, logic_at(generation));
        squares[i] = square;
      }
    }
    for (std::size_t i = 0; i < batch.size(); ++i)
      changes[i] = write_back(squares[i], pass.tiles[batch[i]].buffers[1 - pass.source]);
    for (std::size_t i = 0; i < batch.size(); ++i) list_woken(batch[i], changes[i], pass);
  }
  shared = pass;
}

}  // namespace lifelab::LIFELAB_BUILD
