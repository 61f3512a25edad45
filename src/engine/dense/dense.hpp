// The `DenseEngine` holds a finite grid at one bit per cell. A `Slab` is a range of its rows;
// lifelab-mpi gives one to each rank. A `RowLayout` orders the bits of a row for the kernel.
// `Seams` copy cells across twisted or shifted edges.
//
// A pass normally advances up to 32 generations. With such edges it advances only one, because the
// cells further beyond them are not a plain copy.
#pragma once

#include "engine/dense/seams.hpp"
#include "engine/dense/slab.hpp"
#include "engine/pass_engine.hpp"

namespace lifelab {

inline double area_of(const Grid& grid) {
  return static_cast<double>(grid.width()) * static_cast<double>(grid.height());
}

/// Steps every cell of a finite grid, as one slab with a band of rows for each thread.
class DenseEngine final : public PassEngine {
 public:
  DenseEngine(const Quadtree& cells, const EngineContext& context);

  /// The memory needed for `grid`, including the resulting quadtree.
  static double bytes_for(const Grid& grid);

  [[nodiscard]] Quadtree cells() override { return slab_.cells(); }
  [[nodiscard]] BigInt population() override { return slab_.population(); }
  [[nodiscard]] std::optional<Window> bounds() override { return slab_.bounds(); }
  [[nodiscard]] double bytes() const override {
    return static_cast<double>(slab_.bytes() + snapshot_.bytes()) +
           Seams::bytes_for(context().grid);
  }
  [[nodiscard]] const Slab& slab() const { return slab_; }

 private:
  Pass pass(int most) override;
  bool take_snapshot() override;
  bool matches_snapshot() override;
  void fill_row_beyond(std::int64_t y, Word* ghost);
  [[nodiscard]] const RowLayout& layout() const { return slab_.plan().layout; }

  KernelRules rules_;
  std::int64_t height_;
  Slab slab_;
  std::optional<Seams> seams_;
  int depth_;  // the most generations in the next pass
  Pages snapshot_;
  std::int64_t unequal_row_ = 0;
};

extern const EngineTraits dense_traits;

}  // namespace lifelab
