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
  /// A tile that this one has neighbors in.
  struct Link {
    /// Its memory, or one of empty cells while there is no such tile.
    const Plane* memory = nullptr;
    StateTile* tile = nullptr;
    std::optional<Cell> place{};  ///< nothing beyond a box
  };
  /// A cell of the ring around the tile, and the cell of a linked tile that is seen there.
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
  /// As a rule, the 3×3 tiles around this one in reading order. Where the edges of a grid do not
  /// join whole tiles side by side, they are any tiles, and the whole ring is among the `ghosts`.
  std::vector<Link> links{};
  std::vector<Ghost> ghosts{};
  int width = leaf_size;
  int height = leaf_size;

  /// Which of the 3×3 tiles can see that the last pass left a cell otherwise than two passes
  /// before.
  unsigned changes = changed_all;
  bool lacks_links = true;
  /// Of each generation, if it was counted since it last changed.
  std::array<std::optional<int>, 2> populations{};
  std::uint64_t woken_in = 0;
  std::vector<Plane> snapshot{};
  Cell place{};  ///< its column and row
};

/// `StateTile::changes`, from the cells that changed in the top row, in any row and in the bottom.
constexpr unsigned changes_seen(Word top, Word any, Word bottom) {
  const auto three = [](Word cells) {
    return static_cast<unsigned>((cells & 1) | (cells != 0 ? 2 : 0) | cells >> 63 << 2);
  };
  return three(top) | three(any) << 3 | three(bottom) << 6;
}

/// Keeps and steps the cells of tiles. `side` is 0 or 1, for one of a tile's two generations.
class TileStepper {
 public:
  TileStepper() = default;
  TileStepper(const TileStepper&) = delete;
  TileStepper& operator=(const TileStepper&) = delete;
  virtual ~TileStepper() = default;

  /// The size of one generation. Memory that is all zeros is empty cells.
  [[nodiscard]] virtual std::size_t planes() const = 0;
  /// The size of a tile's memory, which may have more after the two generations.
  [[nodiscard]] virtual std::size_t all_planes() const { return 2 * planes(); }
  /// Roughly, for a step.
  [[nodiscard]] virtual double nanoseconds() const = 0;

  /// Sets the cells of side 0.
  virtual void load(const StateLeaf& cells, StateTile& tile) const = 0;
  [[nodiscard]] virtual StateLeaf save(const StateTile& tile, unsigned side) const = 0;
  /// Starts to fetch the cells of a tile that is due soon, and the record of the one after it.
  virtual void prefetch_tiles(const StateTile& /*soon*/, const StateTile& /*later*/) const {}
  /// Writes the generation after that of `side` to the other side, and gives the tile's `changes`.
  /// With `is_fresh`, what is on the other side is not yet the generation before. Several threads
  /// may step different tiles at once.
  virtual unsigned step(StateTile& tile, unsigned side, bool is_fresh) const = 0;
};

/// For Generations, and for History without walls.
std::unique_ptr<TileStepper> make_plane_stepper(const EngineContext& context);
std::unique_ptr<TileStepper> make_byte_stepper(const EngineContext& context);

}  // namespace lifelab
