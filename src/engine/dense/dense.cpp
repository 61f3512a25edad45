#include "engine/dense/dense.hpp"

#include <algorithm>
#include <cmath>

#include "support/stopwatch.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

/// The estimated time for one generation.
double nanoseconds_for(const Grid& grid, const KernelRules& rules) {
  return area_of(grid) * rules.cost() / 128;
}

Slab slab_for(const EngineContext& context, const KernelRules& rules) {
  const Grid& grid = context.grid;
  context.check_memory(DenseEngine::bytes_for(grid));
  SlabPlan plan{grid, context.kernel, SlabPlan::deepest_for(grid)};
  const double worthwhile = std::min(
      nanoseconds_for(grid, rules) * plan.max_depth / (10 * context.tuning.share_nanoseconds),
      static_cast<double>(grid.height()) / (2 * plan.max_depth));
  const auto count =
      static_cast<std::int64_t>(std::clamp<double>(worthwhile, 1, context.pool.size()));
  std::vector<std::int64_t> edges;
  for (std::int64_t i = 0; i <= count; ++i) edges.push_back(grid.height() * i / count);
  return {std::move(plan), edges};
}

}  // namespace

double DenseEngine::bytes_for(const Grid& grid) {
  const double columns = std::ceil(static_cast<double>(grid.width()) / leaf_size);
  const auto rows = static_cast<double>(grid.height());
  const double ghost_rows = 2.0 * SlabPlan::deepest_for(grid) + 4;
  // Loading and saving need a buffer of 64 plain rows.
  return (rows + ghost_rows + leaf_size) * (columns + 10) * sizeof(Word) +
         std::ceil(rows / leaf_size) * columns * bytes_per_leaf + Seams::bytes_for(grid);
}

DenseEngine::DenseEngine(const Quadtree& cells, const EngineContext& context)
    : PassEngine(context),
      rules_(context.kernel_rules()),
      height_(context.grid.height()),
      slab_(slab_for(context, rules_)),
      depth_(static_cast<int>(std::clamp<double>(2e7 / nanoseconds_for(context.grid, rules_), 1,
                                                 slab_.plan().max_depth))) {
  slab_.load(cells);
  if (!Topology::is_plain(context.grid)) seams_.emplace(slab_.plan());
}

void DenseEngine::fill_row_beyond(std::int64_t y, Word* ghost) {
  if (seams_) {
    seams_->fill_row(y < 0, ghost);
  } else if (slab_.plan().wraps()) {
    std::copy_n(slab_.row(y - floor_div(y, height_) * height_), layout().words(), ghost);
  } else {
    std::fill_n(ghost, layout().words(), 0);
  }
}

PassEngine::Pass DenseEngine::pass(int most) {
  const int depth = std::min(most, depth_);
  const int max_depth = slab_.plan().max_depth;
  const auto words = static_cast<double>(height_ * layout().words() * depth);
  rules_.add_work(64 * words);
  if (seams_) seams_->fill_sides(slab_);
  const auto stopwatch = depth_ < max_depth ? std::optional{Stopwatch{}} : std::nullopt;
  slab_.prepare(depth, [this](std::int64_t y, Word* ghost) { fill_row_beyond(y, ghost); });
  context().pool.run(slab_.bands(),
                     [this](unsigned band) { slab_.sweep(band, rules_.at(generation_is_odd())); });
  // A pass cannot be interrupted, so on a huge grid its depth grows only while it stays quick.
  if (stopwatch && depth == depth_ && stopwatch->seconds() < 0.25)
    depth_ = std::min(2 * depth_, max_depth);
  const double seam_nanoseconds = seams_ ? 2 * static_cast<double>(height_) : 0;
  return {depth, 50 + words * rules_.cost() / 2 + seam_nanoseconds};
}

bool DenseEngine::take_snapshot() {
  const std::size_t size = height_ * layout().words() * sizeof(Word);
  if (bytes_for(context().grid) + static_cast<double>(size) > static_cast<double>(context().memory))
    return false;
  if (snapshot_.bytes() == 0) snapshot_ = Pages{size};
  for (std::int64_t y = 0; y < height_; ++y) {
    std::copy_n(slab_.row(y), layout().words(), snapshot_.as<Word>() + y * layout().words());
  }
  return true;
}

bool DenseEngine::matches_snapshot() {
  for (std::int64_t rows = 0; rows < height_; ++rows) {
    const Word* now = slab_.row(unequal_row_);
    const Word* then = snapshot_.as<Word>() + unequal_row_ * layout().words();
    for (std::int64_t i = 0; i < layout().words(); ++i) {
      if (((now[i] ^ then[i]) & layout().inside()[i]) != 0) return false;
    }
    if (++unequal_row_ == height_) unequal_row_ = 0;
  }
  return true;
}

}  // namespace lifelab
