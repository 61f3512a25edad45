#pragma once

#include <bit>
#include <optional>
#include <span>

#include "analysis/objects/orbit.hpp"
#include "kernel/arena_layout.hpp"
#include "kernel/kernel.hpp"
#include "kernel/kernel_rule.hpp"
#include "support/pages.hpp"

namespace lifelab {

/// A cluster of an arena's cells, in a window of 64×64.
struct ArenaCluster {
  Cell corner;    ///< of the window
  int strip = 0;  ///< the one in the middle of the window
  int top = 0;    ///< the rows of the window that are in use; all others are empty
  int bottom = 0;
  Bitmap rows{};
};

/// A square of 4×4 cells, row by row from the lowest bit. Nearly all objects fit into one.
using SmallShape = std::uint16_t;

/// The fixed-size area in which a soup runs. It is divided into vertical strips, and those into
/// blocks of rows; see `ArenaCells`. A block is awake (gets stepped) only if it is near a change.
/// The arena is overrun when cells reach its border. Its layers hold the latest even and odd
/// generations, and the envelope: all the cells that are live at some time in a cycle.
class Arena {
 public:
  enum class Layer { even, odd, envelope };

  Arena(const Kernel& kernel, const Rule& rule);

  /// Starts with a soup in the middle. Its cells may be in any order, and may repeat.
  void start(std::span<const Cell> soup);
  /// `generations` must be even. Stops early if every block sleeps or the arena is overrun.
  void advance(int generations);
  [[nodiscard]] std::int64_t generation() const { return generation_; }
  [[nodiscard]] bool is_asleep() const { return cells_.first_strip > cells_.last_strip; }
  [[nodiscard]] bool is_overrun() const { return cells_.is_overrun; }

  [[nodiscard]] const ArenaBlocks& awake() const { return cells_.awake; }
  /// No strip beyond these two is awake.
  [[nodiscard]] int first_strip() const { return cells_.first_strip; }
  [[nodiscard]] int last_strip() const { return cells_.last_strip; }
  /// The blocks that have ever been awake.
  [[nodiscard]] const ArenaBlocks& touched() const { return cells_.touched; }
  /// A hash of which blocks are awake. It is much quicker than `awake_hash`.
  [[nodiscard]] Word awake_blocks_hash() const;
  /// A hash of the cells in the awake blocks, and of their positions.
  [[nodiscard]] Word awake_hash() const;

  [[nodiscard]] Cells cells(Layer layer = Layer::even) const;

  /// Adds the last two generations to the envelope.
  void extend_envelope();

  /// A live cell of a block, or of a box in the even generation, if it has any.
  [[nodiscard]] std::optional<Cell> first_cell(Layer layer, int strip, int block) const;
  [[nodiscard]] std::optional<Cell> first_cell(const Box& box) const;
  /// The first cell of a strip's envelope in row `y` or below it.
  [[nodiscard]] std::optional<Cell> next_in_envelope(int strip, std::int64_t y) const;
  /// If `seed` is in the top row of a small part of the envelope with nothing else in reach, erases
  /// that part and returns its cells in the even generation.
  std::optional<SmallShape> take_small(const Cell& seed);
  /// Finds the cells that are linked to `seed` by steps within reach. False if they are more than
  /// `most_rows` high or do not fit the window.
  bool flood(Layer layer, const Cell& seed, int most_rows, ArenaCluster& cluster) const;
  /// Keeps only the cluster's cells that are live in the even generation.
  void keep_even(ArenaCluster& cluster) const;
  void toggle(Layer layer, const ArenaCluster& cluster);
  /// Wakes the blocks around `box`, after its cells were changed.
  void wake(const Box& box);
  /// Adds cells to an empty area. Returns false if they are on or beyond the border.
  bool add(const Cells& cells);

  /// The touched blocks that come within `margin` of a moving track, from `time` on.
  [[nodiscard]] ArenaBlocks path_of(const Track& track, std::int64_t time, int margin) const;
  /// How many of the 24 rows around a block have a live cell.
  [[nodiscard]] int rows_in_use(int strip, int block) const;
  [[nodiscard]] bool is_near_border(int strip, int block) const;

 private:
  void clear();
  [[nodiscard]] StripRow* rows_of(Layer layer, int strip, std::int64_t y) const {
    return memory_.as<StripRow>() + (static_cast<int>(layer) * arena_strips + strip) * strip_rows_ +
           y;
  }
  /// The blocks of a strip that overlap the rows from `top` to `bottom`.
  [[nodiscard]] Word blocks_for(std::int64_t top, std::int64_t bottom) const;
  [[nodiscard]] Word window_row(Layer layer, int strip, std::int64_t y) const;
  void toggle_window_row(Layer layer, int strip, std::int64_t y, Word cells);

  const Kernel& kernel_;
  KernelRules rules_;
  int block_rows_;
  int block_shift_;
  int strip_rows_;
  Pages memory_;
  ArenaCells cells_;
  std::int64_t generation_ = 0;
};

/// Calls `visit(strip, block)` for each block. Returns false as soon as a call does.
template <typename Visit>
bool all_blocks(const ArenaBlocks& blocks, const Visit& visit) {
  for (int strip = 0; strip < arena_strips; ++strip) {
    for (Word rest = blocks[strip]; rest != 0; rest &= rest - 1) {
      if (!visit(strip, std::countr_zero(rest))) return false;
    }
  }
  return true;
}

}  // namespace lifelab
