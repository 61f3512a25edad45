#pragma once

#include <vector>

#include "engine/tiles/tile_map.hpp"

namespace lifelab {

/// The tiles that have a block within two cells of a change, in one share for each thread. The
/// kernel keeps each share up to date. This handles the changes that it cannot: those that reach
/// another share or a missing tile, and those of edge blocks.
class AwakeTiles {
 public:
  explicit AwakeTiles(TileMap& map) : map_(map) {}

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] unsigned shares() const { return static_cast<unsigned>(shares_.size()); }
  [[nodiscard]] std::span<const TileId> tiles(unsigned share) const {
    return {shares_[share].pass.tiles.ids, shares_[share].pass.tiles.size};
  }
  /// Valid after `prepare`, until a tile is added or woken.
  BlockPass& pass(unsigned share) { return shares_[share].pass; }

  /// Forgets which tiles were awake, and treats all the live cells of buffer 0 as changes.
  void restart();
  /// Makes `next` the generation in a block's buffer 0. Returns a bit for each pair of rows that
  /// has changed.
  unsigned set_cells(BlockId id, const BlockRows& next);
  /// Wakes the blocks that see those changes.
  void spread(BlockId id, unsigned pairs);
  void wake_block(BlockId id) { wake(tile_of(id), Word{2} << 8 * place_in_tile(id)); }
  /// Does what the kernel has deferred.
  void catch_up();
  /// Sorts the tiles into the order of their memory, and divides them into ranges of equal work.
  void divide(unsigned count);
  void prepare();

 private:
  struct alignas(64) Share {
    BlockPass pass{.first_owned = no_tile + 1};
    std::vector<TileId> tiles{};
    std::vector<std::uint32_t> other_lists{};

    void make_room(std::size_t count);
  };

  void wake(TileId id, Word pairs);
  void update_halo(BlockId id, Side side);

  TileMap& map_;
  std::vector<Share> shares_;
};

}  // namespace lifelab
