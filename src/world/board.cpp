#include <algorithm>
#include <ostream>

#include <lifelab/board.hpp>
#include <lifelab/buffer.hpp>
#include <lifelab/random.hpp>

#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/background.hpp"
#include "world/placement.hpp"
#include "world/rule/range_rule.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

Grid board_grid(Grid::Kind kind, const BigInt& rows, const BigInt& columns) {
  if (rows < 1 || columns < 1 || rows * columns > limits::board_cells) {
    throw Error(fmt::format("a board has from 1 to {} cells, not {} rows of {}",
                            limits::board_cells, abbreviate(rows.to_string()),
                            abbreviate(columns.to_string())));
  }
  if (kind == Grid::Kind::box) return Grid::box(columns.to_int64(), rows.to_int64());
  if (kind == Grid::Kind::torus) return Grid::torus(columns.to_int64(), rows.to_int64());
  throw Error("rows and columns describe only a box or a torus; pass any other grid whole");
}

std::size_t cells_of_board(const Grid& grid) {
  if (!grid.is_finite()) throw Error("a board needs a finite grid, not " + grid.to_string());
  return buffer_size(*board_grid(Grid::Kind::box, grid.height(), grid.width()).window());
}

Grid grid_around(const World& world) {
  if (world.grid().is_finite()) return world.grid();
  const auto bounds = world.bounds();
  if (!bounds)
    throw Error("an empty world on an infinite grid has no size, so it cannot be a board");
  return board_grid(Grid::Kind::box, bounds->height, bounds->width);
}

void check_edges_agree(const Grid& grid, const Rule& rule) {
  if (grid.kind() != Grid::Kind::box || !has_live_background(rule)) return;
  throw Error(fmt::format(
      "under {} a board has dead cells beyond its box and a world has live ones (B0), so they "
      "would run differently; use a torus, or copy the cells through an array",
      abbreviate(rule.to_string())));
}

std::uint8_t checked_state(int state, const Rule& rule) {
  check_state(state, rule);
  return static_cast<std::uint8_t>(state);
}

}  // namespace

Board::Board(std::int64_t rows, std::int64_t columns, const Rule& rule, Grid::Kind grid)
    : Board(board_grid(grid, rows, columns), rule) {}

Board::Board(const Grid& grid, const Rule& rule)
    : setting_(World{}.with_rule(rule).on(grid)), states_(cells_of_board(grid)) {}

Board::Board(const World& world) : Board(grid_around(world), world.rule()) {
  check_edges_agree(grid(), rule());
  *this = with_cells_of(world.on(grid()));
}

Board Board::with_rule(const Rule& rule) const {
  return Board{grid(), rule}.with_cells_of(literal_world().with_rule(without_background(rule)));
}

Board Board::with_cells_of(const World& world) const {
  Board board{grid(), rule()};
  board.setting_ = setting_.with_generation(world.generation()).with_info(world.info());
  check_inside(occupied_cells(world), grid());
  to_buffer(world, *grid().window(), board.states_);
  if (world.rule().states() > rule().states()) check_state(std::ranges::max(board.states_), rule());
  return board;
}

World Board::world() const {
  check_edges_agree(grid(), rule());
  return against_background(literal_world().with_rule(rule()), *grid().window());
}

World Board::literal_world() const {
  return setting_.with_rule(without_background(rule())).with_cells_of(cells().moved(corner()));
}

World Board::cells() const {
  return from_buffer(states_, {0, 0, columns(), rows()},
                     has_live_background(rule()) ? Rule{} : rule())
      .with_generation(generation());
}

std::size_t Board::place_of(const Index& index) const {
  const auto check = [](const char* line, std::int64_t number, std::int64_t count) {
    if (number >= 0 && number < count) return;
    throw IndexError(
        fmt::format("{0} {1} is off the board, whose {0}s are 0 to {2}", line, number, count - 1));
  };
  check("row", index.row, rows());
  check("column", index.column, columns());
  return index.row * columns() + index.column;
}

Board::Reference& Board::Reference::operator=(int state) {
  state_ = checked_state(state, rule_);
  return *this;
}

std::int64_t Board::population() const {
  return std::ssize(states_) - std::ranges::count(states_, 0);
}

std::vector<BoardCell> Board::neighbors(const Index& index) const {
  static_cast<void>(place_of(index));
  std::vector<BoardCell> around;
  check_range_fits(rule(), grid());
  const RuleDefinition& definition = RuleDefinition::of(rule());
  const int range = rule().range();
  for (int dy = -range; dy <= range; ++dy) {
    for (int dx = -range; dx <= range; ++dx) {
      if (definition.weight(dx, dy) == 0) continue;
      if (const auto cell = Topology::resolve(grid(), {index.column + dx, index.row + dy}))
        around.push_back({cell->y, cell->x, (*this)[{cell->y, cell->x}]});
    }
  }
  return around;
}

int Board::live_neighbors(const Index& index) const {
  const auto is_live = [&](const BoardCell& cell) {
    return RuleDefinition::of(rule()).is_live(cell.state);
  };
  return static_cast<int>(std::ranges::count_if(neighbors(index), is_live));
}

Board Board::slice(const Index& top_left, std::int64_t rows, std::int64_t columns) const {
  const std::size_t first = place_of(top_left);
  Board part{rows, columns, rule()};
  static_cast<void>(place_of({top_left.row + rows - 1, top_left.column + columns - 1}));
  part.setting_ = part.setting_.with_generation(generation());
  for (std::int64_t y = 0; y < rows; ++y)
    std::copy_n(&states_[first + y * this->columns()], columns, &part.states_[y * columns]);
  return part;
}

void Board::paste(const Index& top_left, const Board& other) & {
  const std::size_t first = place_of(top_left);
  const std::int64_t width = other.columns();
  static_cast<void>(place_of({top_left.row + other.rows() - 1, top_left.column + width - 1}));
  if (other.rule().states() > rule().states()) check_state(std::ranges::max(other.states_), rule());
  for (std::int64_t y = 0; y < other.rows() && &other != this; ++y)
    std::copy_n(&other.states_[y * width], width, &states_[first + y * columns()]);
}

void Board::assign(std::span<const std::uint8_t> states) & {
  if (states.size() != states_.size()) {
    throw Error(fmt::format("the board has {} cells, but there are {} states", states_.size(),
                            states.size()));
  }
  check_state(std::ranges::max(states), rule());
  if (states.data() != states_.data()) std::ranges::copy(states, states_.begin());
}

void Board::fill(int state) & { std::ranges::fill(states_, checked_state(state, rule())); }

void Board::randomize(double density, std::uint64_t seed) & {
  to_buffer(random_world(columns(), rows(), density, seed), {0, 0, columns(), rows()}, states_);
}

std::ostream& operator<<(std::ostream& out, const Board& board) {
  for (const auto [row, column, state] : board) {
    if (column != 0 || row != 0) out << (column == 0 ? '\n' : ' ');
    out << (board.rule().states() == 2 && state == 1 ? "@" : state_letters(state));
  }
  return out;
}

}  // namespace lifelab
