#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/tile_store.hpp"
#include "kernel/range_layout.hpp"

namespace lifelab {

/// A rectangle of cells. `right` and `bottom` are exclusive.
struct CellArea {
  std::int64_t left = 0;
  std::int64_t top = 0;
  std::int64_t right = 0;
  std::int64_t bottom = 0;

  [[nodiscard]] bool is_empty() const { return top == bottom; }
  /// The columns and rows of the tiles that it touches.
  [[nodiscard]] CellArea tiles() const {
    return {left >> leaf_level, top >> leaf_level, ((right - 1) >> leaf_level) + 1,
            ((bottom - 1) >> leaf_level) + 1};
  }
};

/// 64×64 cells of a range rule, one byte each, in two generations: side 0 and side 1.
struct RangeTile {
  struct Generation {
    alignas(range_tile_side) StateBytes cells{};
    std::array<std::uint8_t, range_rows_ahead * range_tile_side> overrun{};
    std::optional<int> known_population = 0;

    int population();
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
