// Steps the awake blocks of the `tiles` engine. See `BlockPass` for the layout.
//
// Which blocks change is unpredictable, so the code does not branch on it. It writes each candidate
// to the end of a list, moves that end by 0 or 1, and then works through the list.
#pragma once

#include <bit>

#include "kernel/blocks_layout.hpp"
#include "kernel/logic.hpp"

namespace lifelab::LIFELAB_BUILD {

inline constexpr int block_parts = block_height / narrow_rows;
using BlockVectors = std::array<Vector, block_parts>;

inline Vector load_rows(const StripRow* rows) {
  Vector vector;
  std::memcpy(&vector, rows, sizeof vector);
  return vector;
}

inline void store_rows(StripRow* rows, Vector vector) { std::memcpy(rows, &vector, sizeof vector); }

constexpr Word in_both_rows(StripRow row) { return Word{row} << 32 | row; }

/// `halo_for`, on a vector of rows.
inline Vector halo_of(Side side, Vector cells) {
  const auto rows = reinterpret_cast<NarrowRows>(cells);
  return reinterpret_cast<Vector>(side == west ? rows << strip_width : rows >> strip_width);
}

class BlockStepper {
 public:
  explicit BlockStepper(const BlockPass& pass) : pass_(pass) {}
  [[nodiscard]] const BlockPass& pass() const { return pass_; }

  template <typename Logic>
  void step_from_even(const Logic& logic) {
    list_blocks();
    step<0>(logic, [&](BlockId id, const BlockVectors& next) {
      LIFELAB_UNROLL(8)
      for (int part = 0; part < block_parts; ++part) store_rows(rows_of(id, 1, part), next[part]);
    });
  }

  template <typename Logic>
  void step_from_odd(const Logic& logic) {
    static_assert(std::endian::native == std::endian::little);
    auto* const woken = reinterpret_cast<std::uint8_t*>(pass_.woken);
    auto [west_end, east_end] = pass_.scratch;
    step<1>(logic, [&](BlockId id, const BlockVectors& next) {
      Vector all{};
      woken[id / block_step] = toggle(id, [&](int part, Vector before) {
        const Vector changes = (before ^ next[part]) & in_both_rows(own_columns);
        all |= changes;
        return changes;
      });
      *west_end = *east_end = id;
      west_end += have_common_bits(all, in_both_rows(halo_for(east, own_columns) << strip_halo));
      east_end += have_common_bits(all, in_both_rows(halo_for(west, own_columns) >> strip_halo));
    });
    keep_woken_tiles();
    update_halos<west>({pass_.scratch[0], west_end});
    update_halos<east>({pass_.scratch[1], east_end});
    wake_above_and_below();
  }

 private:
  [[nodiscard]] StripRow* rows_of(BlockId id, int buffer, int part) const {
    auto* const bytes = reinterpret_cast<std::byte*>(pass_.cells);
    StripBlock& block =
        *reinterpret_cast<StripBlock*>(bytes + id * (sizeof(StripBlock) / block_step));
    return block.buffers[buffer].data() + part * narrow_rows;
  }
  [[nodiscard]] BlockId link(BlockId id, Side side) const {
    static_assert(sizeof(BlockLinks) == block_step);
    auto* const bytes = reinterpret_cast<const std::byte*>(pass_.links);
    return (*reinterpret_cast<const BlockLinks*>(bytes + id))[side];
  }

  void list_blocks() {
    using Ids = VectorOf<BlockId, tile_blocks>;
    struct Lists {
      std::array<std::array<BlockId, tile_blocks>, 256> ids;
      std::array<std::uint8_t, 256> sizes;
    };
    alignas(Ids) static constexpr Lists lists = [] {
      Lists all{};
      for (unsigned set = 0; set < all.ids.size(); ++set) {
        for (unsigned rest = set; rest != 0; rest &= rest - 1)
          all.ids[set][all.sizes[set]++] = block_of(0, std::countr_zero(rest));
      }
      return all;
    }();
    BlockId* end = pass_.blocks.ids;
    for (const TileId tile : std::span{pass_.tiles.ids, pass_.tiles.size}) {
      const unsigned set =
          awake_blocks(std::exchange(pass_.woken[tile], 0)) & pass_.inner_blocks[tile];
      Ids ids;
      std::memcpy(&ids, &lists.ids[set], sizeof ids);
      ids += block_of(tile);
      std::memcpy(end, &ids, sizeof ids);
      end += lists.sizes[set];
    }
    pass_.blocks.size = end - pass_.blocks.ids;
  }

  template <int Source, typename Logic, typename Emit>
  void step(const Logic& logic, const Emit& emit) const {
    const auto column_at = [&](std::size_t i, int part) {
      const BlockId id = pass_.blocks.ids[i];
      const StripRow* rows = rows_of(id, Source, part);
      const Vector here = load_rows(rows);
      const StripRow* above = rows_of(link(id, north), Source, block_parts - 1);
      const StripRow* below = rows_of(link(id, south), Source, 0);
      return Column{
          part > 0 ? load_rows(rows - 1) : rows_across<narrow_rows - 1>(load_rows(above), here),
          here,
          part < block_parts - 1 ? load_rows(rows + 1) : rows_across<1>(here, load_rows(below))};
    };
    step_rows<block_parts>(
        logic, pass_.blocks.size, column_at,
        [&](std::size_t i, const auto& next) { emit(pass_.blocks.ids[i], next); });
  }

  /// Toggles the cells `changes_of(part, rows)` of a block's even generation, and returns a bit for
  /// each pair of rows that has any.
  template <typename ChangesOf>
  [[nodiscard]] unsigned toggle(BlockId id, const ChangesOf& changes_of) const {
    unsigned pairs = 0;
    LIFELAB_UNROLL(8)
    for (int part = 0; part < block_parts; ++part) {
      const Vector rows = load_rows(rows_of(id, 0, part));
      const Vector changes = changes_of(part, rows);
      store_rows(rows_of(id, 0, part), rows ^ changes);
      pairs |= nonzero_lanes(changes) << part * lanes;
    }
    return pairs;
  }

  void keep_woken_tiles() {
    for (const TileId tile : std::span{pass_.tiles.ids, std::exchange(pass_.tiles.size, 0)}) {
      pass_.tiles.ids[pass_.tiles.size] = tile;
      pass_.tiles.size += pass_.woken[tile] != 0;
    }
  }

  [[nodiscard]] bool is_owned(TileId tile) const {
    return tile - pass_.first_owned < pass_.end_of_owned - pass_.first_owned;
  }
  void defer(BlockId id, Side side) { pass_.deferred.ids[pass_.deferred.size++] = id + side; }
  /// `pairs` must not be 0.
  void wake(TileId tile, Word pairs) {
    pass_.tiles.ids[pass_.tiles.size] = tile;
    pass_.tiles.size += std::exchange(pass_.woken[tile], pass_.woken[tile] | pairs) == 0;
  }

  template <Side To>
  void update_halos(std::span<const BlockId> changed) {
    for (const BlockId id : changed) {
      const BlockId other = link(id, To);
      if (!is_owned(tile_of(other))) [[unlikely]] {
        defer(id, To);
        continue;
      }
      const Word pairs = toggle(other, [&](int part, Vector before) {
        return (before ^ halo_of(To, load_rows(rows_of(id, 0, part)))) &
               in_both_rows(halo_for(To, own_columns));
      });
      wake(tile_of(other), pairs << 8 * place_in_tile(other));
    }
  }

  void wake_above_and_below() {
    auto [north_end, south_end] = pass_.scratch;
    for (const TileId tile : std::span{pass_.tiles.ids, pass_.tiles.size}) {
      *north_end = *south_end = tile;
      north_end += pass_.woken[tile] & 1;
      south_end += pass_.woken[tile] >> 63;
    }
    const auto wake_next = [&](std::span<const TileId> tiles, int block, Side side) {
      for (const TileId tile : tiles) {
        const BlockId id = block_of(tile, block);
        const TileId other = tile_of(link(id, side));
        is_owned(other) ? wake(other, woken_beyond(side, ~Word{0})) : defer(id, side);
      }
    };
    wake_next({pass_.scratch[0], north_end}, 0, north);
    wake_next({pass_.scratch[1], south_end}, tile_blocks - 1, south);
  }

  BlockPass pass_;  // a local copy, which stores to the blocks cannot alias
};

}  // namespace lifelab::LIFELAB_BUILD
