#include "engine/range/range_engine.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "engine/driver.hpp"
#include "engine/pass_engine.hpp"
#include "engine/range/range_counts.hpp"
#include "kernel/dispatch.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

/// Clips a run of cells to the grid, or wraps it around a torus, and calls `visit(block, first,
/// end)` for the part in each block. `side` is the grid's side.
template <typename Visit>
void for_each_part(std::int64_t first, std::int64_t end, std::int64_t side, bool wraps,
                   std::int64_t block_side, const Visit& visit) {
  const auto in_blocks = [&](std::int64_t from, std::int64_t to) {
    for (std::int64_t block = floor_div(from, block_side); from < to; ++block) {
      const std::int64_t stop = std::min(to, (block + 1) * block_side);
      visit(block, std::exchange(from, stop), stop);
    }
  };
  if (side == 0) return in_blocks(first, end);
  in_blocks(std::max<std::int64_t>(first, 0), std::min(end, side));
  if (wraps && first < 0) in_blocks(first + side, side);
  if (wraps && end > side) in_blocks(0, end - side);
}

/// Its only rival is `reference`, which `auto` never uses, so no estimate is needed.
Prospect range_prospect(const Profile& /*pattern*/, const EngineContext& /*context*/) { return {}; }

class RangeEngine final : public PassEngine {
  [[nodiscard]] auto has_cells() const {
    return [this](RangeTile& tile) { return tile.sides[side()].population() != 0; };
  }
  [[nodiscard]] auto bitmap_of() const {
    return [this](const RangeTile& tile) { return tile.sides[side()].occupied(); };
  }

 public:
  RangeEngine(const StateTree& cells, const EngineContext& context)
      : PassEngine(context),
        plan_(*range_rule_of(context.rule), context.grid),
        // A small pattern starts in the middle of a block, so that it is a single patch.
        tiles_(cells.occupied, context.grid, plan_.block_side()),
        workspaces_(context.pool.size()) {
    context.check_memory(bytes_for(cells.occupied.leaves()));
    tiles_.load(cells, context, [&](const Cell& place, const StateLeaf& leaf) {
      context.check_memory(bytes());
      prepare(place, 0).sides[0].cells = leaf.bytes();
      changes_.push_back(CellArea::of(leaf.planes[0], place));
    });
  }

  [[nodiscard]] StateTree states() override {
    if (context().rule.states() == 2) return {cells()};
    return tiles_.save(has_cells(),
                       [&](RangeTile& tile) { return StateLeaf::of(tile.sides[side()].cells); });
  }

  [[nodiscard]] Quadtree cells() override { return tiles_.occupied(has_cells(), bitmap_of()); }
  [[nodiscard]] std::optional<Window> bounds() override {
    return tiles_.bounds(has_cells(), bitmap_of());
  }

  [[nodiscard]] BigInt population() override {
    std::int64_t sum = 0;
    for (const auto& tile : tiles_) sum += tile->sides[side()].population();
    return sum;
  }

  [[nodiscard]] double bytes() const override {
    return bytes_for(static_cast<double>(tiles_.size())) +
           static_cast<double>(snapshots_) * sizeof(StateBytes) + plan_.bytes() +
           threads_ * static_cast<double>(plan_.program().scratch_bytes());
  }

  /// Visits every tile that may have a nonzero count. Call it only before the first pass.
  void visit_counts(const std::function<void(const CountTile&)>& visit) {
    find_patches();
    prepare_tiles();
    std::vector<std::uint32_t> sums;
    std::vector<int> counts(sizeof(StateBytes));
    for (const PatchTask& each : patches_) {
      RangePatch patch =
          lay_out_patch(tiles_, context().grid, each.area, 0, plan_.program(), workspaces_.front());
      const int width = patch.columns * leaf_size;
      sums.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(patch.height));
      patch.counts = sums.data();
      context().kernel.step_range(patch, plan_.program());
      for (int i = 0; const RangePatch::Target& tile : patch.targets) {
        const int column = i % patch.columns;
        const int row = i++ / patch.columns;
        std::ranges::fill(counts, 0);
        for (int y = 0; y < leaf_size; ++y) {
          const int line = row * leaf_size + y - patch.top;
          if (line < 0 || line >= patch.height) continue;
          for (int x = 0; x < (column + 1 < patch.columns ? leaf_size : patch.last_width); ++x) {
            counts[y * leaf_size + x] = plan_.count_of(sums[line * width + column * leaf_size + x],
                                                       tile.cells[y * leaf_size + x]);
          }
        }
        visit({tiles_.origin(),
               {each.area.tiles().left + column, each.area.tiles().top + row},
               counts});
      }
    }
  }

 private:
  struct PatchTask {
    Cell block;
    CellArea area;
    std::optional<CellArea> changes{};  ///< set once the patch has been stepped
  };

  Pass pass(int /*most*/) override {
    if (!is_in_pass_) {
      if (passes_ == 0 && RuleDefinition::of(context().rule).fills_empty_space()) {
        const Grid& grid = context().grid;
        changes_ = {{0, 0, grid.width(), grid.height()}};
        const CellArea all = changes_.front().tiles();
        context().check_memory(
            bytes_for(static_cast<double>(all.right) * static_cast<double>(all.bottom)));
      }
      find_patches();
      divide_among_threads();
      prepare_tiles();
      changes_.reserve(changes_.size() + patches_.size());
      is_in_pass_ = true;
    }
    step_patches();
    is_in_pass_ = false;
    // The first pass overwrites empty tiles instead of an earlier generation, so it cannot show
    // that a cell is stable. The second pass must step everything that the first did.
    if (passes_++ != 0) changes_.clear();
    for (const PatchTask& patch : patches_) {
      if (!patch.changes->is_empty()) changes_.push_back(*patch.changes);
    }
    return {.generations = 1,
            .nanoseconds = 100 + pass_nanoseconds_ / threads_,
            .period = changes_.empty() ? 2 : 0};
  }

  bool take_snapshot() override {
    const double more = static_cast<double>(tiles_.size()) * sizeof(StateBytes);
    if (2 * (bytes() + more) > static_cast<double>(context().memory)) return false;
    snapshots_ = 0;
    for (const auto& tile : tiles_) {
      tile->snapshot.reset();
      if (tile->sides[side()].population() == 0) continue;
      tile->snapshot = std::make_unique<StateBytes>(tile->sides[side()].cells);
      ++snapshots_;
    }
    return true;
  }

  bool matches_snapshot() override {
    return tiles_.all_of([&](RangeTile& tile) {
      RangeTile::Generation& present = tile.sides[side()];
      return tile.snapshot ? *tile.snapshot == present.cells : present.population() == 0;
    });
  }

  [[nodiscard]] unsigned side() const { return passes_ % 2; }

  [[nodiscard]] double nanoseconds(const PatchTask& patch) const {
    const CellArea tiles = patch.area.tiles();
    return plan_.nanoseconds(static_cast<double>((tiles.right - tiles.left) * leaf_size),
                             static_cast<double>(patch.area.bottom - patch.area.top));
  }

  /// The memory for this many tiles, including their share of the resulting tree.
  [[nodiscard]] double bytes_for(double tiles) const {
    constexpr double bookkeeping = 200;
    const int planes = 1 + static_cast<int>(std::bit_width<unsigned>(context().rule.states() - 2));
    return tiles * (sizeof(RangeTile) + bookkeeping + planes * bytes_per_leaf);
  }

  /// Creates the tile if it is missing. Its cells on side `changing` are about to change.
  RangeTile& prepare(const Cell& place, unsigned changing) {
    RangeTile* tile = tiles_.find(place);
    if (tile == nullptr) tile = &tiles_.add(std::make_unique<RangeTile>(place));
    tile->sides[changing].known_population.reset();
    return *tile;
  }

  void wake(const CellArea& changes) {
    const Grid& grid = context().grid;
    const bool wraps = grid.kind() == Grid::Kind::torus;
    const int range = plan_.program().range;
    const auto wake_band = [&](std::int64_t row, std::int64_t top, std::int64_t bottom) {
      for_each_part(changes.left - range, changes.right + range, grid.width(), wraps,
                    plan_.block_side(),
                    [&](std::int64_t column, std::int64_t left, std::int64_t right) {
                      patches_.push_back({{column, row}, {left, top, right, bottom}});
                    });
    };
    for_each_part(changes.top - range, changes.bottom + range, grid.height(), wraps,
                  plan_.block_side(), wake_band);
  }

  /// Makes one patch for each block that is within range of a change.
  void find_patches() {
    patches_.clear();
    for (const CellArea& changes : changes_) wake(changes);
    std::ranges::sort(patches_, {}, &PatchTask::block);
    std::size_t kept = 0;
    for (const PatchTask& patch : patches_) {
      if (kept == 0 || patches_[kept - 1].block != patch.block) {
        patches_[kept++] = patch;
        continue;
      }
      patches_[kept - 1].area.include(patch.area);
    }
    patches_.resize(kept);
  }

  /// Splits any patch that is more than one thread's share into bands.
  void divide_among_threads() {
    pass_nanoseconds_ = 0;
    for (const PatchTask& patch : patches_) pass_nanoseconds_ += nanoseconds(patch);
    const double affordable = static_cast<double>(context().memory) / 4 /
                              static_cast<double>(plan_.program().scratch_bytes());
    const double worthwhile = pass_nanoseconds_ / (4 * context().tuning.share_nanoseconds);
    threads_ = static_cast<unsigned>(
        std::clamp<double>(std::min(affordable, worthwhile), 1, context().pool.size()));
    for (std::size_t i = 0, whole = patches_.size(); i < whole && threads_ > 1; ++i) {
      const CellArea tiles = patches_[i].area.tiles();
      const std::int64_t rows = tiles.bottom - tiles.top;
      const std::int64_t bands = std::min<std::int64_t>(
          std::llround(nanoseconds(patches_[i]) * threads_ / pass_nanoseconds_), rows);
      for (std::int64_t band = bands - 1; band > 0; --band) {
        PatchTask lower = patches_[i];
        lower.area.top = patches_[i].area.bottom = (tiles.top + rows * band / bands) * leaf_size;
        patches_.push_back(lower);
      }
    }
  }

  void prepare_tiles() {
    const bool frees = tiles_.size() > next_freeing_;
    if (frees) tiles_.erase_if([](RangeTile& tile) { return tile.is_unused(); });
    std::size_t reported = tiles_.size();
    for (const PatchTask& patch : patches_) {
      const CellArea area = patch.area.tiles();
      for (std::int64_t row = area.top; row < area.bottom; ++row) {
        const std::size_t before = tiles_.size();
        for (std::int64_t column = area.left; column < area.right; ++column)
          prepare({column, row}, 1 - side());
        if (tiles_.size() != before) context().check_memory(bytes());
      }
      if (tiles_.size() - reported < tiles_between_reports) continue;
      reported = tiles_.size();
      context().check_stop();
    }
    if (frees) next_freeing_ = tiles_.size() + tiles_.size() / 4 + 8;
  }

  void step_patches() {
    constexpr double nanoseconds_between_reports = 1e7;
    std::atomic<std::size_t> next = 0;
    const auto work = [&](unsigned thread) {
      double spent = 0;
      for (std::size_t i = next++; i < patches_.size(); i = next++) {
        PatchTask& patch = patches_[i];
        if (patch.changes) continue;
        const auto [left, top, right, bottom] =
            context().kernel.step_range(lay_out_patch(tiles_, context().grid, patch.area, side(),
                                                      plan_.program(), workspaces_[thread]),
                                        plan_.program());
        const Cell corner{patch.area.tiles().left * leaf_size, patch.area.top};
        patch.changes = {corner.x + left, corner.y + top, corner.x + right, corner.y + bottom};
        spent += nanoseconds(patch);
        if (thread != 0 || spent < nanoseconds_between_reports || next >= patches_.size()) continue;
        spent = 0;
        context().check_stop();
      }
    };
    context().pool.run(threads_, [&](unsigned thread) {
      try {
        work(thread);
      } catch (...) {
        next = patches_.size();  // so that the other threads stop too
        throw;
      }
    });
  }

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

}  // namespace

constinit const EngineTraits range_traits{.make = make_engine<RangeEngine>,
                                          .prospect = range_prospect};

void for_each_count_tile(const World& world, const std::function<void(const CountTile&)>& visit) {
  check_range_fits(world.rule(), world.grid());
  ThreadPool pool{1};
  const EngineContext context{.rule = world.rule(),
                              .grid = world.grid(),
                              .kernel = chosen_kernel(),
                              .pool = pool,
                              .memory = resolved({}).memory,
                              .engine_name = to_string(Engine::tiles)};
  RangeEngine{states_of(world), context}.visit_counts(visit);
}

}  // namespace lifelab
