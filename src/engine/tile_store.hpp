#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include <fmt/core.h>

#include "engine/engine.hpp"
#include "support/big_math.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {

/// A pattern wider than 2 to this power has no room to grow within 64-bit coordinates.
inline constexpr int widest_tiled_level = 61;
inline constexpr std::size_t tiles_between_reports = 1024;

inline bool is_too_wide_to_tile(const Window& bounds) {
  return std::max(bounds.width, bounds.height) > power_of_two(widest_tiled_level);
}

/// A rectangle of cells. `right` and `bottom` are exclusive.
struct CellArea {
  std::int64_t left = 0;
  std::int64_t top = 0;
  std::int64_t right = 0;
  std::int64_t bottom = 0;

  /// The bounds of the cells of the tile at `place`, which must have some.
  static CellArea of(const Bitmap& rows, const Cell& place) {
    const auto has_cells = [](Word row) { return row != 0; };
    const Word columns = any_bits(rows);
    const Cell corner{place.x * leaf_size, place.y * leaf_size};
    return {corner.x + std::countr_zero(columns),
            corner.y + (std::ranges::find_if(rows, has_cells) - rows.begin()),
            corner.x + leaf_size - std::countl_zero(columns),
            corner.y + (rows.rend() - std::find_if(rows.rbegin(), rows.rend(), has_cells))};
  }

  [[nodiscard]] bool is_empty() const { return top == bottom; }
  /// Grows to hold `other`, which must not be empty.
  void include(const CellArea& other) {
    *this = is_empty() ? other
                       : CellArea{std::min(left, other.left), std::min(top, other.top),
                                  std::max(right, other.right), std::max(bottom, other.bottom)};
  }
  /// The columns and rows of the tiles that it touches.
  [[nodiscard]] CellArea tiles() const {
    return {left >> leaf_level, top >> leaf_level, ((right - 1) >> leaf_level) + 1,
            ((bottom - 1) >> leaf_level) + 1};
  }
};

/// The 64×64 tiles of the engines for states and for range rules. A `Tile` has a `place`: its
/// column and row, counted from `origin`. Tiles keep their order and their addresses.
template <typename Tile>
class TileStore {
 public:
  /// Chooses the origin, and adds no tiles. A pattern smaller than `block_side` starts in the
  /// middle of a square of that size.
  TileStore(const Quadtree& cells, const Grid& grid, int block_side = 0) {
    const Window bounds = cells.bounds().value_or(Window{});
    if (is_too_wide_to_tile(bounds)) {
      throw Error(
          fmt::format("the cells are more than 2^{} apart, which is too far for the tiles engine",
                      widest_tiled_level));
    }
    // Along an infinite side the tiles line up with the leaves, so that no cell has to be shifted.
    const auto start = [&](std::int64_t side, const BigInt& corner, const BigInt& first,
                           const BigInt& length) -> BigInt {
      if (side != 0) return -(side / 2);
      const BigInt wanted = first - std::max<BigInt>(block_side - length, 0) / 2;
      return wanted - floor_mod(wanted - corner, leaf_size);
    };
    origin_ = {start(grid.width(), cells.x, bounds.x, bounds.width),
               start(grid.height(), cells.y, bounds.y, bounds.height)};
  }

  /// The top-left cell of the tile in column 0 and row 0.
  [[nodiscard]] const Offset& origin() const { return origin_; }
  [[nodiscard]] std::size_t size() const { return tiles_.size(); }
  [[nodiscard]] auto begin() const { return tiles_.begin(); }
  [[nodiscard]] auto end() const { return tiles_.end(); }

  /// Null if there is no tile there.
  [[nodiscard]] Tile* find(const Cell& place) const {
    const auto found = by_place_.find(place);
    return found != by_place_.end() ? found->second : nullptr;
  }

  /// Changes nothing if it throws.
  Tile& add(std::unique_ptr<Tile> tile) {
    if (tiles_.size() == tiles_.capacity()) tiles_.reserve(2 * tiles_.size() + 1);
    by_place_.emplace(tile->place, tile.get());
    return *tiles_.emplace_back(std::move(tile));
  }

  template <typename Predicate>
  void erase_if(const Predicate& is_unused) {
    std::erase_if(tiles_, [&](const std::unique_ptr<Tile>& tile) {
      if (!is_unused(*tile)) return false;
      by_place_.erase(tile->place);
      return true;
    });
  }

  /// Starts at the tile that failed last time, which usually fails again at once.
  template <typename Predicate>
  bool all_of(const Predicate& matches) {
    for (std::size_t done = 0; done < tiles_.size(); ++done, ++last_failure_) {
      if (!matches(*tiles_[last_failure_ %= tiles_.size()])) return false;
    }
    return true;
  }

  /// Cuts `cells` into tiles, and calls `add_tile(place, leaf)` for each that is not empty.
  template <typename AddTile>
  void load(const StateTree& cells, const EngineContext& context, const AddTile& add_tile) {
    for_each_leaf(cells, origin_, [&](std::uint64_t x, std::uint64_t y, const StateLeaf& leaf) {
      if ((size() + 1) % tiles_between_reports == 0) context.check_stop();
      add_tile(Cell{static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)}, leaf);
    });
  }

  /// Joins the tiles into a tree. `leaf_of(tile)` is called only if `has_cells(tile)`.
  template <typename HasCells, typename LeafOf>
  [[nodiscard]] StateTree save(const HasCells& has_cells, const LeafOf& leaf_of) const {
    StateTreeBuilder builder;
    for (const auto& tile : tiles_) {
      if (has_cells(*tile)) builder.add_leaf(tile->place.x, tile->place.y, leaf_of(*tile));
    }
    return builder.finish().moved(origin_.dx, origin_.dy);
  }

  /// The same without the states. `bitmap_of(tile)` gives a tile's occupied cells.
  template <typename HasCells, typename BitmapOf>
  [[nodiscard]] Quadtree occupied(const HasCells& has_cells, const BitmapOf& bitmap_of) const {
    QuadtreeBuilder builder;
    for (const auto& tile : tiles_) {
      if (has_cells(*tile)) builder.leaf(tile->place.x, tile->place.y) = bitmap_of(*tile);
    }
    return builder.finish().moved(origin_.dx, origin_.dy);
  }

  /// The bounds of those cells. Only the outermost tiles are read.
  template <typename HasCells, typename BitmapOf>
  [[nodiscard]] std::optional<Window> bounds(const HasCells& has_cells,
                                             const BitmapOf& bitmap_of) const {
    CellArea places;
    for (const auto& tile : tiles_) {
      const auto [x, y] = tile->place;
      if (has_cells(*tile)) places.include({x, y, x + 1, y + 1});
    }
    CellArea all;
    for (const auto& tile : tiles_) {
      const auto [x, y] = tile->place;
      const bool is_outermost =
          x == places.left || y == places.top || x + 1 == places.right || y + 1 == places.bottom;
      if (is_outermost && has_cells(*tile)) all.include(CellArea::of(bitmap_of(*tile), {x, y}));
    }
    if (all.is_empty()) return std::nullopt;
    return Window{origin_.dx + all.left, origin_.dy + all.top, all.right - all.left,
                  all.bottom - all.top};
  }

 private:
  Offset origin_;
  std::vector<std::unique_ptr<Tile>> tiles_;
  std::unordered_map<Cell, Tile*> by_place_;
  std::size_t last_failure_ = 0;
};

}  // namespace lifelab
