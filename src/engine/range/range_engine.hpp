// The `tiles` engine for range rules.
//
// `RangeTiles` holds the cells. The grid is divided into square *blocks* of tiles. In each pass the
// kernel steps one *patch* per block: the bounding box of its cells that are within range of a
// change since two generations ago. All other cells return to their state of two generations ago,
// which their tiles still hold. A `RangePlan` says how the kernel counts, and how large a block is.
// At any range it needs 4 taps for a square, 8 for a diamond and 9 for the Gaussian. Only the
// square has its own code in the kernel. Sums have 1, 2 or 4 bytes, as the greatest count needs.
//
// So time is proportional to the changing area, and memory is two bytes for each cell of the tiles.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/tile_store.hpp"
#include "kernel/range_layout.hpp"
#include "world/rule/range_rule.hpp"

namespace lifelab {

extern const EngineTraits range_traits;

/// Decides how the kernel counts under a rule, by choosing the running sums that need the fewest
/// taps.
class RangePlan {
 public:
  RangePlan(const RangeRule& rule, const Grid& grid);

  [[nodiscard]] const RangeProgram& program() const { return program_; }
  /// The side of the largest patch. A patch also reads the cells around it, so it should be much
  /// larger than the range. But a smaller patch includes less empty space.
  [[nodiscard]] int block_side() const { return block_side_; }
  /// A rough estimate of the time for a patch.
  [[nodiscard]] double nanoseconds(double width, double height) const;
  [[nodiscard]] double bytes() const;

  /// Converts the kernel's sum to the count of a cell in `state`.
  [[nodiscard]] int count_of(std::uint32_t sum, int state) const;

 private:
  void choose_block_side();

  const RangeRule& rule_;
  CountInterval possible_;  // with the hole in the middle filled
  RangeProgram program_;
  std::size_t taps_ = 0;
  int block_side_;
};

/// 64×64 cells of a range rule, one byte each, in two generations: side 0 and side 1.
struct RangeTile {
  struct Generation {
    alignas(range_tile_side) StateBytes cells{};
    std::array<std::uint8_t, range_rows_ahead * range_tile_side> overrun{};
    std::optional<int> known_population = 0;

    int population();
    [[nodiscard]] Bitmap occupied() const;
  };

  explicit RangeTile(const Cell& at) : place(at) {}
  bool is_unused() { return !snapshot && sides[0].population() == 0 && sides[1].population() == 0; }

  std::array<Generation, 2> sides{};
  Cell place;
  std::unique_ptr<StateBytes> snapshot{};  ///< null if the tile was empty
};

/// Where there is no tile, both generations are empty.
using RangeTiles = TileStore<RangeTile>;

/// The memory in which one thread lays out its patches.
struct PatchWorkspace {
  std::vector<int> widths;
  std::vector<int> heights;
  std::vector<std::int64_t> lefts;
  std::vector<std::int64_t> tops;
  std::vector<const std::uint8_t*> pieces;
  std::vector<RangePatch::Target> targets;
  std::vector<std::uint8_t> scratch;
};

/// What the kernel needs to step `area` from `side` to the other. The area's tiles must exist.
/// Threads may call this concurrently.
RangePatch lay_out_patch(const RangeTiles& store, const Grid& grid, const CellArea& area,
                         unsigned side, const RangeProgram& program, PatchWorkspace& space);

}  // namespace lifelab
