#include "engine/batch/board_runner.hpp"
#include "engine/dense/dense.hpp"
#include "world/background.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

Grid transposed(const Grid& grid) {
  return grid.kind() == Grid::Kind::box ? Grid::box(grid.height(), grid.width())
                                        : Grid::torus(grid.height(), grid.width());
}

/// Steps one board on a box or a plain torus, directly in the dense engine's memory.
///
/// The engine holds the board transposed. Each of its words then has every n-th row of one column,
/// which is exactly what a `BitStack` of those rows produces, so no bits need shuffling.
class LargeBoard final : public BoardRunner {
 public:
  LargeBoard(const Grid& grid, const Rule& rule, const Kernel& kernel,
             const SimulationOptions& options)
      : rows_(grid.height()),
        columns_(grid.width()),
        pool_(options.threads),
        context_{.rule = without_background(transposed(rule)),
                 .grid = transposed(grid),
                 .kernel = kernel,
                 .pool = pool_,
                 .memory = options.memory,
                 .engine_name = to_string(Engine::dense)},
        stack_(columns_) {}

  void load(const CellArrays<const std::uint8_t>& board) override {
    const Slab& slab = engine_.emplace(Quadtree{}, context_).slab();
    const RowLayout& layout = slab.plan().layout;
    const std::vector<Word*> columns = slab.rows(0, slab.end());
    const std::span<Word> stacked = stack_.words();
    const CellArrays<const std::uint8_t> rows{board.first, rows_, columns_};
    for (std::size_t row = 0; row < std::min<std::size_t>(layout.words(), rows_); ++row) {
      stack_.load(rows.part(row, 64, layout.words()));
      const std::size_t word = layout.word_of(row);
      for (std::size_t x = 0; x < columns.size(); ++x) columns[x][word] = stacked[x];
    }
  }

  void advance(const BigInt& generations, const std::stop_token& stop) override {
    engine_->advance_to(engine_->generation() + generations,
                        [&](const BigInt& /*generation*/) { return !stop.stop_requested(); });
  }

  void store(const CellArrays<std::uint8_t>& board) override {
    const Slab& slab = engine_->slab();
    const RowLayout& layout = slab.plan().layout;
    const std::vector<Word*> columns = slab.rows(0, slab.end());
    const std::span<Word> stacked = stack_.words();
    const CellArrays<std::uint8_t> rows{board.first, rows_, columns_};
    for (std::size_t row = 0; row < std::min<std::size_t>(layout.words(), rows_); ++row) {
      const std::size_t word = layout.word_of(row);
      for (std::size_t x = 0; x < columns.size(); ++x) stacked[x] = columns[x][word];
      stack_.store(rows.part(row, 64, layout.words()));
    }
  }

  void count(Measure measure, std::span<std::int32_t> counts) override {
    const Slab& slab = engine_->slab();
    if (measure == Measure::population) {
      counts[0] = static_cast<std::int32_t>(slab.population());
      return;
    }
    const std::span<const Word> inside = slab.plan().layout.inside();
    std::vector<Word> changes(inside.size());
    counted_.resize(inside.size() * columns_);
    Word* before = counted_.data();
    counts[0] = 0;
    for (const Word* column : slab.rows(0, slab.end())) {
      for (std::size_t i = 0; i < inside.size(); ++i)
        changes[i] = (column[i] ^ before[i]) & inside[i];
      before = std::copy_n(column, inside.size(), before);
      counts[0] += static_cast<std::int32_t>(count_bits(changes));
    }
  }

 private:
  std::size_t rows_;
  std::size_t columns_;
  ThreadPool pool_;
  EngineContext context_;
  std::optional<DenseEngine> engine_;
  BitStack stack_;
  std::vector<Word> counted_;  // the cells at the last `count`
};

}  // namespace

std::unique_ptr<BoardRunner> make_large_board(const Grid& grid, const Rule& rule,
                                              const Kernel& kernel,
                                              const SimulationOptions& options) {
  return std::make_unique<LargeBoard>(grid, rule, kernel, options);
}

}  // namespace lifelab
