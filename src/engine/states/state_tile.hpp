#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "kernel/planes_layout.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {

/// 64×64 cells, or fewer at the right and bottom edge of a grid.
struct StateTile {
  /// A tile that holds neighbors of this tile's cells.
  struct Link {
    /// Its memory, or a blank tile's if it does not exist yet.
    const Plane* memory = nullptr;
    StateTile* tile = nullptr;
    std::optional<Cell> place{};  ///< empty outside a box
  };
  /// A cell of the ring around the tile, and its source in a linked tile.
  struct Ghost {
    std::int8_t x;
    std::int8_t y;
    std::int8_t from_x;
    std::int8_t from_y;
    std::uint8_t link;
  };
  static constexpr unsigned changed_itself = 1 << 4;
  static constexpr unsigned changed_all = 0777;

  /// Two generations, as the stepper lays them out: one for even passes, and one for odd.
  std::vector<Plane> memory;
  /// Usually the 3×3 tiles around this one, in reading order. Where a grid's edges do not join
  /// whole tiles side by side, these can be any tiles, and `ghosts` lists the whole ring.
  std::vector<Link> links{};
  std::vector<Ghost> ghosts{};
  int width = leaf_size;
  int height = leaf_size;

  /// A bit for each of the 3×3 tiles that can see a cell that differs from two passes ago.
  unsigned changes = changed_all;
  bool lacks_links = true;
  /// The cached population of each generation, reset when it changes.
  std::array<std::optional<int>, 2> populations{};
  std::uint64_t woken_in = 0;
  std::vector<Plane> snapshot{};
  Cell place{};  ///< its column and row
};

/// Sets a tile's size, its ghosts and the places of its links, given its `place`. Tiles are
/// numbered from the grid's top-left cell, or from any point along an infinite side.
void lay_out(StateTile& tile, const Grid& grid);

/// Computes `StateTile::changes` from the changes in the top row, in all rows and in the bottom
/// row.
constexpr unsigned changes_seen(Word top, Word any, Word bottom) {
  const auto three = [](Word cells) {
    return static_cast<unsigned>((cells & 1) | (cells != 0 ? 2 : 0) | cells >> 63 << 2);
  };
  return three(top) | three(any) << 3 | three(bottom) << 6;
}

/// Stores and steps the cells of tiles. `side` is 0 or 1, and selects one of a tile's generations.
class TileStepper {
 public:
  TileStepper() = default;
  TileStepper(const TileStepper&) = delete;
  TileStepper& operator=(const TileStepper&) = delete;
  virtual ~TileStepper() = default;

  /// The size of one generation. All zeros means empty cells.
  [[nodiscard]] virtual std::size_t planes() const = 0;
  /// The size of a tile's memory, which may have extra planes after the two generations.
  [[nodiscard]] virtual std::size_t all_planes() const { return 2 * planes(); }
  /// The estimated time for one step.
  [[nodiscard]] virtual double nanoseconds() const = 0;

  /// Called before each generation, as for `KernelRules`.
  virtual void add_work(double /*cells*/) {}

  /// Sets the cells of side 0.
  virtual void load(const StateLeaf& cells, StateTile& tile) const = 0;
  [[nodiscard]] virtual StateLeaf save(const StateTile& tile, unsigned side) const = 0;
  /// The first plane of `save`.
  [[nodiscard]] virtual Bitmap occupied(const StateTile& tile, unsigned side) const {
    return save(tile, side).planes[0];
  }
  [[nodiscard]] virtual int population(const StateTile& tile, unsigned side) const {
    return static_cast<int>(count_bits(occupied(tile, side)));
  }
  /// Prefetches the cells of a tile that will be stepped soon, and the record of the next one.
  virtual void prefetch_tiles(const StateTile& /*soon*/, const StateTile& /*later*/) const {}
  /// Steps the generation on `side` into the other side, and returns the tile's `changes`.
  /// `is_fresh` means that the other side does not yet hold the previous generation. Threads may
  /// step different tiles concurrently.
  virtual unsigned step(StateTile& tile, unsigned side, bool is_fresh) const = 0;
};

/// For Generations, and for History without walls.
std::unique_ptr<TileStepper> make_plane_stepper(const EngineContext& context);
std::unique_ptr<TileStepper> make_byte_stepper(const EngineContext& context);

}  // namespace lifelab
