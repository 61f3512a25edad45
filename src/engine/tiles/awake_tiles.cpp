#include "engine/tiles/awake_tiles.hpp"

#include <algorithm>
#include <utility>

namespace lifelab {
namespace {

/// Copies the cells in some columns, and returns a bit for each pair of rows that has changed.
unsigned overwrite(BlockRows& rows, const BlockRows& next, StripRow columns) {
  BlockRows changes;
  for (int y = 0; y < block_height; ++y) rows[y] ^= changes[y] = (rows[y] ^ next[y]) & columns;
  unsigned pairs = 0;
  for (int y = 0; y < block_height; y += 2)
    pairs |= unsigned{(changes[y] | changes[y + 1]) != 0} << y / 2;
  return pairs;
}

}  // namespace

std::size_t AwakeTiles::size() const {
  std::size_t count = 0;
  for (const Share& share : shares_) count += share.pass.tiles.size;
  return count;
}

void AwakeTiles::Share::make_room(std::size_t count) {
  if (tiles.size() < count) tiles.resize(count + count / 4);
  pass.tiles.ids = tiles.data();
}

void AwakeTiles::restart() {
  shares_.assign(1, {});
  const std::vector<TileId> all = map_.all();
  for (const TileId id : all) {
    map_.woken(id) = 0;
    for (StripBlock& block : std::span{&map_.block(block_of(id)), tile_blocks}) {
      for (StripRow& row : block.buffers[0]) row &= own_columns;
      block.buffers[1] = {};
    }
  }
  for (const TileId id : all) {
    for (int i = 0; i < tile_blocks; ++i) {
      BlockRows empty{};
      const BlockId block = block_of(id, i);
      spread(block, overwrite(empty, map_.block(block).buffers[0], own_columns));
    }
  }
}

unsigned AwakeTiles::set_cells(BlockId id, const BlockRows& next) {
  return overwrite(map_.block(id).buffers[0], next, own_columns);
}

void AwakeTiles::spread(BlockId id, unsigned pairs) {
  if (pairs == 0) return;
  wake(tile_of(id), Word{pairs} << 8 * place_in_tile(id));
  update_halo(id, west);
  update_halo(id, east);
}

void AwakeTiles::wake(TileId id, Word pairs) {
  if (id == no_tile || pairs == 0) return;
  if (std::exchange(map_.woken(id), map_.woken(id) | pairs) == 0) {
    Share& share = *std::find_if(shares_.rbegin(), shares_.rend(),
                                 [id](const Share& any) { return any.pass.first_owned <= id; });
    share.make_room(share.pass.tiles.size + 1);
    share.tiles[share.pass.tiles.size++] = id;
  }
  for (const Side side : {north, south}) {
    if (const Word beyond = woken_beyond(side, pairs)) wake(map_.neighbor(id, side), beyond);
  }
}

void AwakeTiles::update_halo(BlockId id, Side side) {
  BlockRows halo = map_.block(id).buffers[0];
  for (StripRow& row : halo) row = halo_for(side, row & own_columns);
  if (tile_of(map_.links(id)[side]) == no_tile && live_columns(halo) == 0) return;
  const TileId other = map_.neighbor(tile_of(id), side);
  if (other == no_tile) return;
  BlockRows& rows = map_.block(map_.links(id)[side]).buffers[0];
  wake(other, Word{overwrite(rows, halo, halo_for(side, own_columns))} << 8 * place_in_tile(id));
}

void AwakeTiles::catch_up() {
  for (Share& share : shares_) {
    IdList& deferred = share.pass.deferred;
    for (const std::uint32_t entry : std::span{deferred.ids, std::exchange(deferred.size, 0)}) {
      const auto side = static_cast<Side>(entry % block_step);
      const BlockId id = entry - side;
      if (side == west || side == east) {
        update_halo(id, side);
      } else {
        wake(map_.neighbor(tile_of(id), side), woken_beyond(side, ~Word{0}));
      }
    }
  }
}

void AwakeTiles::divide(unsigned count) {
  std::vector<TileId> all;
  for (unsigned i = 0; i < shares(); ++i) all.insert(all.end(), tiles(i).begin(), tiles(i).end());
  std::ranges::sort(all);
  shares_.resize(std::clamp<std::size_t>(all.size(), 1, count));
  for (std::size_t i = 0; i < shares(); ++i) {
    const std::size_t first = all.size() * i / shares();
    Share& share = shares_[i];
    if (i != 0) share.pass.first_owned = all[first];
    share.make_room(share.pass.tiles.size = all.size() * (i + 1) / shares() - first);
    std::copy_n(all.data() + first, share.pass.tiles.size, share.tiles.data());
  }
}

void AwakeTiles::prepare() {
  for (std::size_t i = 0; i < shares(); ++i) {
    auto& [pass, tiles, lists] = shares_[i];
    map_.expose(pass);
    pass.end_of_owned = i + 1 < shares() ? shares_[i + 1].pass.first_owned : map_.end_of_ids();
    // A tile wakes at most the nine around it. It defers at most two changes for each block, and
    // two for each of the three tiles in its row, so `deferred` needs three times the room of
    // `blocks`.
    const std::size_t blocks = (pass.tiles.size + 1) * tile_blocks;
    shares_[i].make_room(std::min<std::size_t>(9 * pass.tiles.size, map_.end_of_ids()) + 1);
    if (lists.size() < 6 * blocks) lists = std::vector<std::uint32_t>(7 * blocks);
    pass.blocks.ids = lists.data();
    pass.scratch = {&lists[blocks], &lists[2 * blocks]};
    pass.deferred.ids = &lists[3 * blocks];
  }
}

}  // namespace lifelab
