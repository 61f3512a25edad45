#include "engine/tiles/edge_block.hpp"

#include <algorithm>
#include <bit>

#include "world/topology.hpp"

namespace lifelab {
namespace {

/// How far a coordinate is outside a side of the grid. An infinite side has the length 0.
std::int64_t beyond(std::int64_t position, std::int64_t length) {
  return length == 0 ? 0 : std::max({std::int64_t{0}, -position, position + 1 - length});
}

}  // namespace

EdgeBlock::EdgeBlock(BlockId id, TileMap& map, const Grid& grid) : id_(id) {
  // Along an infinite side, cells are counted from this tile, so that they fit into 64 bits.
  const Cell tile = map.place(tile_of(id));
  const Cell base{grid.width() == 0 ? tile.x : 0, grid.height() == 0 ? tile.y : 0};
  const Cell corner{
      (tile.x - base.x) * strip_width - strip_halo,
      (tile.y - base.y) * tile_height + std::int64_t{place_in_tile(id)} * block_height};
  const auto block_at = [&](const Cell& cell) {
    const Cell place{base.x + floor_div<std::int64_t>(cell.x, strip_width),
                     base.y + floor_div<std::int64_t>(cell.y, tile_height)};
    return block_of(map.find_or_add(place),
                    static_cast<int>(cell.y & (tile_height - 1)) / block_height);
  };
  for (int y = -strip_halo; y < block_height + strip_halo; ++y) {
    for (int x = 0; x < strip_width + 2 * strip_halo; ++x) {
      const Cell cell{corner.x + x, corner.y + y};
      const auto outside = std::max(beyond(cell.x, grid.width()), beyond(cell.y, grid.height()));
      if (outside == 0 && y >= 0 && y < block_height) on_grid_[y] |= StripRow{1} << x;
      const auto source = outside == 1 ? Topology::resolve(grid, cell) : std::nullopt;
      if (!source) continue;
      if (y >= -1 && y <= block_height) add_ghost(x, y, block_at(*source), *source);
      for (int i = 0; i < 9; ++i) {
        const auto near = Topology::resolve(grid, {source->x + i % 3 - 1, source->y + i / 3 - 1});
        if (const BlockId block = near ? block_at(*near) : id;
            std::ranges::find(across_, block) == across_.end())
          across_.push_back(block);
      }
    }
  }
  ghosts_.shrink_to_fit();
  constexpr std::size_t overhead = 96;  // for the allocator, and the engine's map and list
  map.add_edge_bytes(static_cast<double>(sizeof *this + overhead + ghosts_.size() * sizeof(Ghosts) +
                                         across_.capacity() * sizeof(BlockId)));
}

void EdgeBlock::add_ghost(int x, int y, BlockId block, const Cell& source) {
  const auto source_x = source.x - floor_div<std::int64_t>(source.x, strip_width) * strip_width;
  const Ghosts ghost{block, StripRow{1} << x, static_cast<std::int8_t>(x - strip_halo - source_x),
                     static_cast<std::int8_t>(source.y & (block_height - 1)),
                     static_cast<std::int8_t>(y)};
  const auto key = [](const Ghosts& g) { return std::tie(g.source, g.rotation, g.source_y, g.y); };
  if (ghosts_.empty() || key(ghosts_.back()) != key(ghost)) ghosts_.push_back(ghost);
  ghosts_.back().columns |= ghost.columns;
}

BlockRows EdgeBlock::next(const TileMap& map, unsigned source, const Kernel& kernel,
                          const KernelRule& rule) const {
  const auto rows_of = [&](BlockId id) -> const BlockRows& {
    return map.block(id).buffers[source];
  };
  std::array<StripBlock, 3> copy;
  copy[0].buffers[0] = rows_of(map.links(id_)[north]);
  copy[1].buffers[0] = rows_of(id_);
  copy[2].buffers[0] = rows_of(map.links(id_)[south]);
  for (const auto& [from, columns, rotation, source_y, y] : ghosts_) {
    copy[(y + block_height) / block_height].buffers[0][y & (block_height - 1)] |=
        std::rotl(rows_of(from)[source_y], rotation) & columns;
  }
  // As a tile of its own, of which only the second block is stepped.
  static constexpr std::array<BlockLinks, 2> links{{{}, {block_of(0, 0), 0, 0, block_of(0, 2)}}};
  static constexpr std::uint8_t second = 2;
  Word woken = ~Word{0};
  TileId tile = 0;
  std::array<BlockId, tile_blocks> listed;
  BlockPass pass{copy.data(), links.data(), &woken, &second, 0, 1, {&tile, 1}, {listed.data()}};
  kernel.step_blocks(pass, 0, rule);
  BlockRows& next = copy[1].buffers[1];
  for (int y = 0; y < block_height; ++y) next[y] &= on_grid_[y];
  return next;
}

}  // namespace lifelab
