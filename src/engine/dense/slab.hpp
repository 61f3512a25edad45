#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <lifelab/grid.hpp>

#include "engine/dense/row_layout.hpp"
#include "kernel/kernel.hpp"
#include "kernel/kernel_rule.hpp"
#include "support/pages.hpp"
#include "world/tree/quadtree.hpp"

namespace lifelab {

/// How the rows of a finite grid are held and stepped.
struct SlabPlan {
  /// `deepest` is at most `deepest_for(grid)`.
  SlabPlan(const Grid& whole, const Kernel& chosen, int deepest);

  /// Deeper passes access memory less often, but have more ghost rows to step.
  static int deepest_for(const Grid& grid);

  [[nodiscard]] bool wraps() const { return grid.kind() != Grid::Kind::box; }

  Grid grid;
  const Kernel& kernel;
  RowLayout layout;
  int max_depth;  ///< generations in a pass
};

/// Consecutive rows of a finite grid, possibly all, stepped in place at one bit per cell. They are
/// split into bands. A pass copies N ghost rows to both ends of each band, so the bands can advance
/// N generations independently. Rows are numbered from the top of the grid.
class Slab {
 public:
  /// `edges` has the first row of each band, followed by the row after the last. If there are
  /// several bands, each has at least `plan.max_depth` rows.
  Slab(SlabPlan plan, std::span<const std::int64_t> edges);

  [[nodiscard]] const SlabPlan& plan() const { return plan_; }
  [[nodiscard]] std::int64_t top() const { return bands_.front().top; }
  [[nodiscard]] std::int64_t end() const { return bands_.back().top + bands_.back().height; }
  [[nodiscard]] std::size_t bands() const { return bands_.size(); }
  [[nodiscard]] std::size_t bytes() const { return memory_.bytes(); }
  /// Valid until the row's band is next swept.
  [[nodiscard]] Word* row(std::int64_t y) const;
  /// Up to `most` rows, starting at `first`.
  [[nodiscard]] std::vector<Word*> rows(std::int64_t first, std::int64_t most) const;
  /// Lists all the rows. This is fast enough to call in every pass.
  void list_rows(std::span<Word*> all) const;

  /// Fills a ghost row that lies outside the slab.
  using Beyond = std::function<void(std::int64_t y, Word* ghost)>;
  /// Prepares all bands for a pass of `depth` generations.
  void prepare(int depth, const Beyond& beyond);
  /// Runs that pass on one band. Different bands may be swept concurrently.
  void sweep(std::size_t index, const KernelRule& rule);

  /// Takes a row as plain words, with its leftmost cell in the lowest bit.
  using RowHandler = std::function<void(std::uint64_t y, std::span<const Word> plain)>;
  /// Fills an empty slab. `source` passes rows to its argument from the top down, and may skip
  /// some.
  void load_rows(const std::function<void(const RowHandler&)>& source);
  void for_each_row(const RowHandler& visit) const;

  /// These use world coordinates. The cells to load must lie within the slab's rows.
  [[nodiscard]] Window window() const;
  void load(const Quadtree& cells);
  [[nodiscard]] Quadtree cells() const;
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Window> bounds() const;

 private:
  /// A band's rows are stored in a ring of buffers. A sweep writes each row to an earlier buffer
  /// than it read it from, so the top row moves around the ring with each pass.
  struct RowBand {
    std::int64_t top = 0;
    std::int64_t height = 0;
    std::vector<Word*> ring;  // stored twice, so that any range of it is contiguous
    std::int64_t first = 0;   // the index of row `top` in the ring

    [[nodiscard]] std::int64_t place_above(int rows) const;
  };

  /// Visits the cells 64 rows at a time, as plain squares side by side.
  void for_each_stripe(
      const std::function<void(std::int64_t first, std::span<const Bitmap>)>& visit) const;

  SlabPlan plan_;
  Pages memory_;
  std::vector<RowBand> bands_;
  int depth_ = 0;  // the depth of the prepared pass
  std::vector<BitMove> ghost_columns_;
};

}  // namespace lifelab
