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

  /// Deeper passes go to memory less often, but the ghost rows are stepped too.
  static int deepest_for(const Grid& grid);

  [[nodiscard]] bool wraps() const { return grid.kind() != Grid::Kind::box; }

  Grid grid;
  const Kernel& kernel;
  RowLayout layout;
  int max_depth;  ///< generations in a pass
};

/// Some consecutive rows of a finite grid, or all of them, stepped in place at one bit a cell. They
/// are cut into bands. A pass copies a few ghost rows to both ends of each band, which lets the
/// bands go that many generations without hearing from each other. Rows count from the grid's top.
class Slab {
 public:
  /// `edges` is the first row of each band, and the row after the last. Unless there is only one,
  /// no band is lower than `plan.max_depth`.
  Slab(SlabPlan plan, std::span<const std::int64_t> edges);

  [[nodiscard]] const SlabPlan& plan() const { return plan_; }
  [[nodiscard]] std::int64_t top() const { return bands_.front().top; }
  [[nodiscard]] std::int64_t end() const { return bands_.back().top + bands_.back().height; }
  [[nodiscard]] std::size_t bands() const { return bands_.size(); }
  [[nodiscard]] std::size_t bytes() const { return memory_.bytes(); }
  /// Valid until the row's band is next swept.
  [[nodiscard]] Word* row(std::int64_t y) const;
  /// `most` rows from `first` on, or as many as there are.
  [[nodiscard]] std::vector<Word*> rows(std::int64_t first, std::int64_t most) const;
  /// The same for all the rows, and quick enough for every pass.
  void list_rows(std::span<Word*> all) const;

  /// Fills a ghost row that is not among the slab's own.
  using Beyond = std::function<void(std::int64_t y, Word* ghost)>;
  /// Readies all bands for a pass of `depth` generations.
  void prepare(int depth, const Beyond& beyond);
  /// Makes that pass over one band. Different bands may be swept at the same time.
  void sweep(std::size_t index, const KernelRule& rule);

  /// Takes a row as plain words, with its leftmost cell in the lowest bit.
  using RowHandler = std::function<void(std::uint64_t y, std::span<const Word> plain)>;
  /// Fills an empty slab. `source` passes rows to its argument from the top down, and may skip
  /// some.
  void load_rows(const std::function<void(const RowHandler&)>& source);
  void for_each_row(const RowHandler& visit) const;

  /// These are in a world's coordinates. The cells to load must lie in the slab's rows.
  [[nodiscard]] Window window() const;
  void load(const Quadtree& cells);
  [[nodiscard]] Quadtree cells() const;
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Window> bounds() const;

 private:
  /// A band's rows lie in a ring of buffers. A sweep writes each row into an earlier buffer than it
  /// was read from, so the top row moves round the ring from pass to pass.
  struct RowBand {
    std::int64_t top = 0;
    std::int64_t height = 0;
    std::vector<Word*> ring;  // twice round, so that any stretch of it is contiguous
    std::int64_t first = 0;   // the place of row `top`

    [[nodiscard]] std::int64_t place_above(int rows) const;
  };

  /// Gives the cells 64 rows at a time, as plain squares side by side.
  void for_each_stripe(
      const std::function<void(std::int64_t first, std::span<const Bitmap>)>& visit) const;

  SlabPlan plan_;
  Pages memory_;
  std::vector<RowBand> bands_;
  int depth_ = 0;  // of the pass that is prepared
  std::vector<BitMove> ghost_columns_;
};

}  // namespace lifelab
