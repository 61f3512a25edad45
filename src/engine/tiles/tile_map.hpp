#pragma once

#include <cstdint>
#include <vector>

#include "engine/engine.hpp"
#include "kernel/blocks_layout.hpp"
#include "support/pages.hpp"

namespace lifelab {

inline constexpr int tile_height = tile_blocks * block_height;
using TileRows = std::array<StripRow, tile_height>;

/// The existing tiles, each linked to its four neighbors. Tile (0, 0) starts at the top-left of a
/// finite grid. Along an infinite side its position depends on the initial cells.
class TileMap {
 public:
  /// Puts the cells into buffer 0, without their halos.
  TileMap(const Quadtree& cells, const EngineContext& context);

  /// The memory budgeted per tile: its blocks, their links, and the index and the engine's lists.
  /// The leaves are for the resulting quadtree.
  static constexpr double bytes_per_tile =
      tile_blocks * (sizeof(StripBlock) + sizeof(BlockLinks) + 5 * sizeof(BlockId)) * 1.25 + 120 +
      bytes_per_leaf;
  static constexpr double tiles_per_leaf =
      1.0 * leaf_size * leaf_size / (strip_width * tile_height);

  [[nodiscard]] double bytes() const {
    return static_cast<double>(places_.size()) * bytes_per_tile + edge_bytes_;
  }
  /// Adds the memory for an edge block to the total, until the next `remove_empty`. Throws
  /// `MemoryError` if it does not fit.
  void add_edge_bytes(double more);
  /// Reserves memory that the engine uses elsewhere, so that tiles cannot take it.
  void set_aside(double bytes) { set_aside_ = bytes; }

  /// Adding a tile invalidates all references and pointers into the map.
  [[nodiscard]] StripBlock& block(BlockId id) const {
    return blocks_.as<StripBlock>()[id / block_step];
  }
  [[nodiscard]] BlockLinks& links(BlockId id) const {
    return links_.as<BlockLinks>()[id / block_step];
  }
  Word& woken(TileId id) { return woken_[id]; }
  /// A bit for each of a tile's blocks that is within two cells of the grid's edge.
  [[nodiscard]] unsigned edge_blocks(TileId id) const { return edge_blocks_[id]; }
  /// Points a pass at the tiles.
  void expose(BlockPass& pass) {
    pass.cells = &block(0);
    pass.links = &links(0);
    pass.woken = woken_.data();
    pass.inner_blocks = inner_blocks_.data();
  }
  /// The column and row of a tile.
  [[nodiscard]] const Cell& place(TileId id) const { return places_[id]; }
  /// Greater than every id.
  [[nodiscard]] TileId end_of_ids() const { return static_cast<TileId>(places_.size()); }
  [[nodiscard]] const std::vector<TileId>& all() const { return in_use_; }

  /// May be `no_tile`.
  [[nodiscard]] TileId find(const Cell& place) const { return index_[index_slot(place)]; }
  TileId find_or_add(const Cell& place);
  /// Adds the neighbor if it is missing. Returns `no_tile` if it would be off the grid.
  TileId neighbor(TileId id, Side side);

  /// Removes the tiles that are empty in both buffers, unless they are woken.
  void remove_empty();

  /// A tile's own cells, without the halos.
  [[nodiscard]] TileRows rows(TileId id, unsigned buffer) const;
  [[nodiscard]] Quadtree cells(unsigned buffer) const;
  [[nodiscard]] BigInt population(unsigned buffer) const;
  [[nodiscard]] std::optional<Window> bounds(unsigned buffer) const;

 private:
  void load(const Quadtree& cells);
  TileId add(const Cell& place);
  TileId new_id();
  [[nodiscard]] TileId linked(TileId id, int side) const;
  void link(TileId id, int side, TileId other);
  /// The tile's slot in the index, or the free slot where it would go.
  [[nodiscard]] std::size_t index_slot(const Cell& place) const;
  void reindex(std::size_t slots);

  const EngineContext& context_;
  double edge_bytes_ = 0;
  double set_aside_ = 0;
  Offset origin_;
  // By id. They are separate arrays, so that each step of a pass reads few cache lines.
  std::vector<Cell> places_;
  std::vector<Word> woken_;
  std::vector<std::uint8_t> inner_blocks_;
  std::vector<std::uint8_t> edge_blocks_;
  Pages blocks_;
  Pages links_;

  std::vector<TileId> in_use_;
  std::vector<TileId> unused_;
  /// Open-addressed and at most a quarter full, since most look-ups are misses.
  std::vector<TileId> index_;
};

/// The OR of some rows.
inline StripRow live_columns(std::span<const StripRow> rows) {
  StripRow any = 0;
  for (const StripRow row : rows) any |= row;
  return any;
}

}  // namespace lifelab
