#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <iterator>
#include <span>
#include <vector>

#include <lifelab/animation.hpp>
#include <lifelab/buffer.hpp>
#include <lifelab/find.hpp>
#include <lifelab/neighbors.hpp>
#include <lifelab/plot.hpp>
#include <lifelab/predecessor.hpp>
#include <lifelab/stability.hpp>

namespace lifelab {

/// A snapshot of one cell of a board.
struct BoardCell {
  std::int64_t row = 0;
  std::int64_t column = 0;
  int state = 0;

  friend bool operator==(const BoardCell&, const BoardCell&) = default;
};

/// Thrown for a row or column that is not on the board.
class IndexError : public Error {
 public:
  using Error::Error;
};

/// A finite grid of cells that can be changed in place: `board[{row, column}] = 1`. Rows and
/// columns count from 0 at the top-left. A state is 0 for dead and 1 for live, under B0 too, and a
/// rule with more states allows higher ones. All cells beyond a box are dead.
///
/// The functions at the end of this file take a board and use its coordinates. Any other function
/// that takes a world converts the board with `world()`.
class Board {
 public:
  struct Index {
    std::int64_t row = 0;
    std::int64_t column = 0;
  };
  class Reference;
  class Iterator;

  /// A box or a torus of dead cells. All constructors throw `Error` for more than 2^30 cells.
  Board(std::int64_t rows, std::int64_t columns, const Rule& rule = {},
        Grid::Kind grid = Grid::Kind::box);
  /// An empty board on any finite grid.
  explicit Board(const Grid& grid, const Rule& rule = {});
  /// Copies the world's whole grid if it is finite, or else the smallest box that holds its cells.
  /// Throws `Error` for a box under B0, as `world()` does.
  explicit Board(const World& world);

  [[nodiscard]] std::int64_t rows() const { return grid().height(); }
  [[nodiscard]] std::int64_t columns() const { return grid().width(); }
  [[nodiscard]] const Rule& rule() const { return setting_.rule(); }
  [[nodiscard]] const Grid& grid() const { return setting_.grid(); }
  [[nodiscard]] const BigInt& generation() const { return setting_.generation(); }
  /// The number of cells that are not in state 0.
  [[nodiscard]] std::int64_t population() const;
  /// The states row by row from the top, in the layout that `run_batch` takes.
  [[nodiscard]] std::span<const std::uint8_t> states() const { return states_; }

  /// The grid coordinates of the board's [0, 0].
  [[nodiscard]] Offset corner() const { return {-(columns() / 2), -(rows() / 2)}; }

  /// Every function that takes an `Index` throws `IndexError` if it is off the board.
  [[nodiscard]] int operator[](const Index& index) const& { return states_[place_of(index)]; }
  /// Modifying a temporary board, such as a `slice`, does not compile.
  Reference operator[](const Index& index) &;

  /// A cell's neighbors in reading order: those that `lifelab::neighbors` returns for the grid,
  /// restricted to the rule's neighborhood.
  [[nodiscard]] std::vector<BoardCell> neighbors(const Index& index) const;
  /// The number of live neighbors. Live means state 1 in Generations, and any odd state in History.
  /// Weights are ignored.
  [[nodiscard]] int live_neighbors(const Index& index) const;

  /// A copy of a rectangle, as a box.
  [[nodiscard]] Board slice(const Index& top_left, std::int64_t rows, std::int64_t columns) const;
  /// Replaces a rectangle by the cells of `other`.
  void paste(const Index& top_left, const Board& other) &;
  /// Replaces all states. Throws `Error` unless there is a valid one for each cell.
  void assign(std::span<const std::uint8_t> states) &;
  void fill(int state) &;
  /// Replaces the cells with those that `random_world` returns for this size.
  void randomize(double density, std::uint64_t seed) &;

  /// All cells in reading order, the dead ones too.
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;

  /// The same live cells under another rule.
  [[nodiscard]] Board with_rule(const Rule& rule) const;
  /// A board with this rule and grid, and the generation, info and live cells of `world`.
  [[nodiscard]] Board with_cells_of(const World& world) const;

  /// A snapshot of the board as a world, with [0, 0] at `corner()`. Throws `Error` for a box under
  /// B0, because a world has background outside the edges and would run differently.
  [[nodiscard]] World world() const;
  operator World() const { return world(); }
  /// A world that runs and is drawn exactly like the board. Under B0 it has no background, and its
  /// rule cannot be written to a file; otherwise it equals `world()`.
  [[nodiscard]] World literal_world() const;
  /// The live cells on the plane, with [row, column] at (column, row). Under B0 their rule is Life.
  [[nodiscard]] World cells() const;

  /// Boards are equal when their states, rules and grids are, whatever their generations.
  friend bool operator==(const Board& a, const Board& b) {
    return a.grid() == b.grid() && a.rule() == b.rule() && a.states_ == b.states_;
  }

 private:
  [[nodiscard]] std::size_t place_of(const Index& index) const;

  World setting_;  // everything except the cells
  std::vector<std::uint8_t> states_;
};

/// A proxy for reading and assigning a cell's state. Assigning an invalid state throws `Error`.
class Board::Reference {
 public:
  Reference(const Reference&) = default;
  operator int() const { return state_; }
  Reference& operator=(int state);
  Reference& operator=(const Reference& other) { return *this = int{other}; }

 private:
  friend class Board;
  Reference(std::uint8_t& state, const Rule& rule) : state_(state), rule_(rule) {}

  std::uint8_t& state_;
  const Rule& rule_;
};

inline Board::Reference Board::operator[](const Index& index) & {
  return {states_[place_of(index)], rule()};
}

/// The iterator sees changes to cells that it has not reached yet.
class Board::Iterator {
 public:
  using iterator_concept = std::forward_iterator_tag;
  using iterator_category = std::input_iterator_tag;
  using value_type = BoardCell;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = BoardCell;

  Iterator() = default;

  BoardCell operator*() const {
    const auto place = static_cast<std::int64_t>(place_);
    return {place / board_->columns(), place % board_->columns(), board_->states_[place_]};
  }
  Iterator& operator++() { return *this = {board_, place_ + 1}; }
  Iterator operator++(int) { return {board_, place_++}; }

  friend bool operator==(const Iterator&, const Iterator&) = default;

 private:
  friend class Board;
  Iterator(const Board* board, std::size_t place) : board_(board), place_(place) {}

  const Board* board_ = nullptr;
  std::size_t place_ = 0;
};

inline Board::Iterator Board::begin() const { return {this, 0}; }
inline Board::Iterator Board::end() const { return {this, states_.size()}; }

/// Prints the rows as `picture` does.
std::ostream& operator<<(std::ostream& out, const Board& board);

// Board overloads of the functions on worlds. In windows and results, (x, y) is (column, row) from
// the board's top-left, and result cells are on the plane.

Board next_generation(const Board& board);
Board run(const Board& board, const BigInt& generations, const SimulationOptions& options = {});
std::optional<Board> predecessor(const Board& board, const BigInt& generations = 1,
                                 const PredecessorOptions& options = {},
                                 const Control& control = {});

struct BoardOutcome {
  Board board;
  std::optional<BigInt> period;
};
BoardOutcome run_until_stable(const Board& board, const BigInt& limit = default_limit,
                              const SimulationOptions& options = {}, const Control& control = {});
std::vector<Sample> population_series(const Board& board, const BigInt& generations,
                                      const SeriesOptions& options = {},
                                      const Control& control = {});

/// A world on a finite grid is also indexed from its grid's top-left. To draw the whole board, draw
/// the diff with the board's `default_window`.
Diff diff(const Board& before, const Board& after);
Diff diff(const Board& before, const World& after);
Diff diff(const World& before, const Board& after);

struct BoardDifference {
  BigInt generation;
  Board expected;
  Board found;
  Diff diff;
};
/// Throws `Error` if the boards differ in shape.
std::optional<BoardDifference> first_difference(std::span<const Board> boards);

std::vector<Match> find(const World& needle, const Board& board,
                        std::optional<std::uint64_t> limit = {},
                        const SimulationOptions& options = {}, const Control& control = {});
std::vector<PlacedObject> objects(const Board& board, const SimulationOptions& options = {},
                                  const Control& control = {});

std::unordered_map<Cell, int> neighbor_counts(const Board& board);
std::vector<std::uint8_t> neighbor_counts_buffer(const Board& board, const Window& window);
void to_buffer(const Board& board, const Window& window, std::span<std::uint8_t> buffer,
               const BufferOptions& options = {});

Window default_window(const Board& board, View view = View::cells);
std::string picture(const Board& board, const PictureOptions& options = {});
std::string overview(const Board& board, const PictureOptions& options = {}, int most_marks = 64);
Image image(const Board& board, ImageFormat format, const ImageOptions& options = {});
Image save_image(const Board& board, const std::filesystem::path& path,
                 const ImageOptions& options = {});
/// `board.with_cells_of(animation.last)` is the board in the last frame.
Animation animate(const Board& board, const BigInt& generations, AnimationFormat format,
                  const AnimationOptions& options = {}, const Control& control = {});
Animation save_animation(const Board& board, const BigInt& generations,
                         const std::filesystem::path& path, const AnimationOptions& options = {},
                         const Control& control = {});

}  // namespace lifelab
