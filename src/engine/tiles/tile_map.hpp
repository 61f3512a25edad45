#pragma once

#include <cstdint>
#include <vector>

#include "engine/engine.hpp"
#include "kernel/square_layout.hpp"

namespace lifelab {

/// The existing tiles, each linked to its eight neighbors. Tile (0, 0) starts at the top-left of a
/// finite grid. Along an infinite side its position depends on the initial cells.
class TileMap {
 public:
  TileMap(const Quadtree& cells, const EngineContext& context);

  /// The memory budgeted per tile. `Tile` counts twice, to cover the array's growth and later the
  /// resulting quadtree. The rest is for the index and the engine's lists.
  static constexpr double bytes_per_tile = 2 * sizeof(Tile) + 80;
  static constexpr double tiles_per_leaf = 1.0 * leaf_size * leaf_size / (tile_size * tile_size);

  [[nodiscard]] double bytes() const {
    return static_cast<double>(tiles_.size()) * bytes_per_tile + edge_bytes_;
  }
  /// Adds the memory for an edge tile to the total, until the next `remove_empty`. Throws
  /// `MemoryError` if it does not fit.
  void add_edge_bytes(double more);
  /// Reserves memory that the engine uses elsewhere, so that tiles cannot take it.
  void set_aside(double bytes) { set_aside_ = bytes; }

  /// Adding a tile invalidates references to all tiles.
  Tile& operator[](TileId id) { return tiles_[id]; }
  const Tile& operator[](TileId id) const { return tiles_[id]; }
  /// Greater than every id.
  [[nodiscard]] std::size_t end_of_ids() const { return tiles_.size(); }
  [[nodiscard]] const std::vector<TileId>& all() const { return in_use_; }

  /// May be `no_tile`.
  [[nodiscard]] TileId find(const Cell& place) const { return index_[index_slot(place)]; }
  TileId find_or_add(const Cell& place);
  /// Adds the neighbor if it is missing.
  TileId neighbor(TileId id, int direction);

  /// Removes the tiles that are empty in both buffers, unless `is_wanted`.
  void remove_empty(const std::function<bool(TileId)>& is_wanted);

  /// The index of row `y` in a tile's square.
  [[nodiscard]] int slot_of(int y) const { return slot_of_row_[y]; }

  [[nodiscard]] Quadtree cells(unsigned buffer) const;
  [[nodiscard]] BigInt population(unsigned buffer) const;
  [[nodiscard]] std::optional<Window> bounds(unsigned buffer) const;

 private:
  void load(const Quadtree& cells);
  TileId add(const Cell& place);
  /// The tile's slot in the index, or the free slot where it would go.
  [[nodiscard]] std::size_t index_slot(const Cell& place) const;
  void reindex(std::size_t slots);

  const EngineContext& context_;
  std::array<int, tile_side> slot_of_row_{};
  double edge_bytes_ = 0;
  double set_aside_ = 0;
  Offset origin_;
  std::vector<Tile> tiles_;
  std::vector<TileId> in_use_;
  std::vector<TileId> unused_;
  /// Open-addressed and at most a quarter full. A glider adds a tile every 40 generations, and most
  /// of the nine look-ups for that are misses.
  std::vector<TileId> index_;
};

/// The OR of a tile's rows.
inline TileRow live_columns(const TileRows& rows) {
  TileRow any = 0;
  for (const TileRow row : rows) any |= row;
  return any;
}

}  // namespace lifelab
