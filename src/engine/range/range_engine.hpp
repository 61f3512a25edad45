// The `tiles` engine for range rules.
//
// `RangeTiles` holds the cells. The grid is divided into square *blocks* of tiles. In each pass the
// kernel steps one *patch* per block: the bounding box of its cells that are within range of a
// change since two generations ago. All other cells return to their state of two generations ago,
// which their tiles still hold. A `RangePlan` says how the kernel counts, and how large a block is.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "engine/pass_engine.hpp"
#include "engine/range/range_plan.hpp"
#include "engine/range/range_tiles.hpp"

namespace lifelab {

extern const EngineTraits range_traits;

class RangeEngine final : public PassEngine {
 public:
  /// Called with a tile's column and row, and the counts of its cells in reading order.
  using CountVisitor = std::function<void(const Cell& place, std::span<const int> counts)>;

  RangeEngine(const StateTree& cells, const EngineContext& context);

  [[nodiscard]] StateTree states() override;
  [[nodiscard]] Quadtree cells() override { return states().occupied; }
  [[nodiscard]] BigInt population() override;
  [[nodiscard]] double bytes() const override;

  /// The top-left cell of the tile in column 0 and row 0.
  [[nodiscard]] const Offset& origin() const { return tiles_.origin(); }
  /// Visits every tile that may have a nonzero count. Call it only before the first pass.
  void visit_counts(const CountVisitor& visit);

 private:
  struct PatchTask {
    Cell block;
    CellArea area;
    std::optional<CellArea> changes{};  ///< set once the patch has been stepped
  };

  Pass pass(int most) override;
  bool take_snapshot() override;
  bool matches_snapshot() override;

  [[nodiscard]] unsigned side() const { return passes_ % 2; }
  [[nodiscard]] double nanoseconds(const PatchTask& patch) const;
  /// The memory for this many tiles, including their share of the resulting tree.
  [[nodiscard]] double bytes_for(double tiles) const;
  /// Creates the tile if it is missing. Its cells on side `changing` are about to change.
  RangeTile& prepare(const Cell& place, unsigned changing);
  void wake(const CellArea& changes);
  void find_patches();
  void divide_among_threads();
  void prepare_tiles();
  void step_patches();

  RangePlan plan_;
  RangeTiles tiles_;
  std::vector<PatchWorkspace> workspaces_;  // for each thread
  std::vector<CellArea> changes_;           // from the last pass

  // The pass in progress. A stopped pass resumes with the remaining patches.
  bool is_in_pass_ = false;
  std::vector<PatchTask> patches_;
  double pass_nanoseconds_ = 0;
  unsigned threads_ = 1;

  std::uint64_t passes_ = 0;
  std::size_t snapshots_ = 0;
  std::size_t next_freeing_ = 0;  // free empty tiles when there are more tiles than this
};

}  // namespace lifelab
