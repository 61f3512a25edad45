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

  std::array<Generation, 2> sides{};
  Cell place{};
  std::unique_ptr<StateBytes> snapshot{};  ///< null if the tile was empty
};

/// Presents the tiles to the range kernel. Where there is no tile, both generations are empty.
class RangeTiles : public TileStore<RangeTile> {
 public:
  /// The memory in which one thread lays out its patches.
  struct Workspace {
    std::vector<int> widths;
    std::vector<int> heights;
    std::vector<std::int64_t> lefts;
    std::vector<std::int64_t> tops;
    std::vector<const std::uint8_t*> pieces;
    std::vector<RangePatch::Target> targets;
    std::vector<std::uint8_t> scratch;
  };

  RangeTiles(const Quadtree& cells, const EngineContext& context, int block_side);

  /// The memory for this many tiles, including their share of the resulting tree.
  [[nodiscard]] double bytes_for(double tiles) const;
  [[nodiscard]] double bytes() const;

  /// Makes sure that there is a tile at `place`, whose cells on `side` are about to change.
  RangeTile& prepare(const Cell& place, unsigned side);
  void free_empty_tiles();

  /// What the kernel needs to step `area` from `side` to the other. Its tiles must be prepared.
  /// Several threads may call this at once.
  RangePatch lay_out(const CellArea& area, unsigned side, const RangeProgram& program,
                     Workspace& space) const;

  [[nodiscard]] StateTree states(unsigned side);
  [[nodiscard]] std::int64_t population(unsigned side);

  void take_snapshot(unsigned side);
  [[nodiscard]] bool matches_snapshot(unsigned side);

 private:
  const EngineContext& context_;
  std::unique_ptr<const RangeTile> empty_;
  std::size_t snapshots_ = 0;
};

}  // namespace lifelab
