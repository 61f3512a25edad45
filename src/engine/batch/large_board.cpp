#include "engine/batch/large_board.hpp"

#include "world/background.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

Rule transposed(const Rule& rule) {
  RuleTable table;
  for (unsigned block = 0; block < table.size(); ++block) {
    // Reflects the block in its main diagonal.
    const unsigned swapped = (block & 0b100'010'001) | (block & 0b010'001'000) >> 2 |
                             (block & 0b000'100'010) << 2 | (block & 0b001'000'000) >> 4 |
                             (block & 0b000'000'100) << 4;
    table[block] = rule.next_state(swapped);
  }
  return table == RuleDefinition::of(rule).table ? rule : Rule::from_table(table);
}

Grid transposed(const Grid& grid) {
  return grid.kind() == Grid::Kind::box ? Grid::box(grid.height(), grid.width())
                                        : Grid::torus(grid.height(), grid.width());
}

}  // namespace

LargeBoard::LargeBoard(const Grid& grid, const Rule& rule, const Kernel& kernel,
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

void LargeBoard::load(const Layers<const std::uint8_t>& board) {
  const Slab& slab = engine_.emplace(Quadtree{}, context_).slab();
  const RowLayout& layout = slab.plan().layout;
  const std::vector<Word*> columns = slab.rows(0, slab.end());
  const std::span<Word> stacked = stack_.words();
  const Layers<const std::uint8_t> rows{board.first, rows_, columns_};
  for (std::size_t row = 0; row < std::min<std::size_t>(layout.words(), rows_); ++row) {
    stack_.load(rows.part(row, 64, layout.words()));
    const std::size_t word = layout.word_of(row);
    for (std::size_t x = 0; x < columns.size(); ++x) columns[x][word] = stacked[x];
  }
}

void LargeBoard::advance(const BigInt& generations, const std::stop_token& stop) {
  engine_->advance_to(engine_->generation() + generations,
                      [&](const BigInt& /*generation*/) { return !stop.stop_requested(); });
}

void LargeBoard::store(const Layers<std::uint8_t>& board) {
  const Slab& slab = engine_->slab();
  const RowLayout& layout = slab.plan().layout;
  const std::vector<Word*> columns = slab.rows(0, slab.end());
  const std::span<Word> stacked = stack_.words();
  const Layers<std::uint8_t> rows{board.first, rows_, columns_};
  for (std::size_t row = 0; row < std::min<std::size_t>(layout.words(), rows_); ++row) {
    const std::size_t word = layout.word_of(row);
    for (std::size_t x = 0; x < columns.size(); ++x) stacked[x] = columns[x][word];
    stack_.store(rows.part(row, 64, layout.words()));
  }
}

}  // namespace lifelab
