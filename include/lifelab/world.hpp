#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/big_int.hpp>
#include <lifelab/cell.hpp>
#include <lifelab/control.hpp>
#include <lifelab/grid.hpp>
#include <lifelab/rule.hpp>
#include <lifelab/window.hpp>

namespace lifelab {

/// The metadata in a pattern file.
struct Info {
  std::string name{};
  std::string author{};
  std::vector<std::string> comments{};

  friend bool operator==(const Info&, const Info&) = default;
};

/// The coordinate that a flip reverses: `x` swaps left and right, `y` top and bottom.
enum class Axis { x, y };

/// A set of live cells with its rule, grid and generation. It is immutable, cheap to copy and
/// safe to share between threads. Worlds are equal when their cells, rules, grids and backgrounds
/// are, whatever their generations.
///
/// Under a rule with more than two states, its cells are all those that are not in state 0. They
/// keep their states through every operation, and equality compares the states too.
class World {
 public:
  class Iterator;
  using value_type = Cell;
  using iterator = Iterator;
  using const_iterator = Iterator;

  /// No live cells. Every constructor gives Life on the plane at generation 0.
  World() = default;
  World(std::initializer_list<Cell> cells);
  explicit World(std::span<const Cell> cells);

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const BigInt& generation() const { return generation_; }
  [[nodiscard]] const Info& info() const;

  /// Under a rule with B0, empty space becomes live: permanently if the rule has S8, and otherwise
  /// in odd generations. While the background is live, the world stores the dead cells, as Golly
  /// does.
  [[nodiscard]] bool background_is_live() const;

  [[nodiscard]] bool empty() const;
  [[nodiscard]] BigInt population() const;
  /// The smallest window that holds every live cell, if there is any.
  [[nodiscard]] std::optional<Window> bounds() const;
  [[nodiscard]] bool contains(const Cell& cell) const;
  /// 0 for a cell that the world does not contain.
  [[nodiscard]] int state_at(const Cell& cell) const;
  /// The number of cells in each nonzero state that occurs.
  [[nodiscard]] std::map<int, BigInt> populations() const;

  /// The live cells in reading order. Throws `Error` if a coordinate exceeds 64 bits or there are
  /// too many cells to list; crop such a world first.
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;

  /// Cells that cross an edge wrap around a torus; crossing any other edge throws `Error`. The same
  /// holds for `rotated` and `with_cell`.
  [[nodiscard]] World moved(const BigInt& dx, const BigInt& dy) const;
  [[nodiscard]] World moved(const Offset& offset) const { return moved(offset.dx, offset.dy); }
  /// Turns clockwise by a multiple of 90 degrees, keeping the top-left of the bounds.
  [[nodiscard]] World rotated(int degrees = 90) const;
  /// Mirrors within the bounds.
  [[nodiscard]] World flipped(Axis axis) const;
  /// Rotates or reflects about (0, 0), so parts can be transformed separately and then joined. The
  /// names are Golly's: `identity`, `rcw`, `flip` (a half turn), `rccw`, `flip_x`, `flip_y`,
  /// `swap_xy` and `swap_xy_flip`. Cells keep their states.
  ///
  /// The grid is transformed too, and about its own centre unless it is a torus. So transforming
  /// and running give the same result in either order. Throws `Error` if the rule or the grid lacks
  /// that symmetry.
  [[nodiscard]] World transformed(std::string_view name) const;
  /// The distinct results of those transforms that the rule allows, in that order. Each is on the
  /// plane, with the top-left of its bounds at (0, 0).
  [[nodiscard]] std::vector<World> orientations() const;
  /// The same one of the `orientations`, however this world is placed: the flattest, and of those
  /// the one whose cells come first in reading order.
  [[nodiscard]] World canonical() const;
  /// The cells inside `window`, at their original positions.
  [[nodiscard]] World cropped(const Window& window) const;
  /// The cells that are in `state`, which is 1 or more.
  [[nodiscard]] World in_state(int state) const;
  /// The cells' positions without their states, as Life on the plane at generation 0.
  [[nodiscard]] World places() const;

  /// A new cell gets state 1.
  [[nodiscard]] World with_cell(const Cell& cell) const;
  [[nodiscard]] World without_cell(const Cell& cell) const;
  /// This and the next two throw `Error` if a cell would have a state that its rule lacks.
  [[nodiscard]] World with_state(const Cell& cell, int state) const;
  /// This world with its cells replaced by those of `other`. Throws `Error` if they do not lie on
  /// its grid.
  [[nodiscard]] World with_cells_of(const World& other) const;
  /// From History or Super to a two-state rule, only the live cells are kept.
  [[nodiscard]] World with_rule(const Rule& rule) const;
  [[nodiscard]] World with_generation(const BigInt& generation) const;
  [[nodiscard]] World with_info(Info info) const;
  /// The same cells on another grid. If they do not lie inside it they are centred, with a
  /// warning. If they cannot fit, this throws `Error`.
  [[nodiscard]] World on(const Grid& grid, const Control& control = {}) const;

  /// Set operations keep the left world's generation and info, and throw `Error` if the rules or
  /// grids differ. They select cells by position only. Cells keep their states, and a cell in both
  /// worlds takes its state from the left one.
  friend World operator|(const World& a, const World& b);
  friend World operator&(const World& a, const World& b);
  friend World operator-(const World& a, const World& b);
  friend World operator^(const World& a, const World& b);
  friend bool operator==(const World& a, const World& b);

  World& operator|=(const World& other) { return *this = *this | other; }
  World& operator&=(const World& other) { return *this = *this & other; }
  World& operator-=(const World& other) { return *this = *this - other; }
  World& operator^=(const World& other) { return *this = *this ^ other; }

 private:
  friend struct WorldAccess;
  struct Cells;

  std::shared_ptr<const Cells> cells_;  // null when there are none
  Rule rule_;
  Grid grid_;
  BigInt generation_;
  std::shared_ptr<const Info> info_;
};

/// A forward iterator over live cells. It stays valid after its world is destroyed.
class World::Iterator {
 public:
  using iterator_concept = std::forward_iterator_tag;
  using iterator_category = std::input_iterator_tag;
  using value_type = Cell;
  using difference_type = std::ptrdiff_t;
  using pointer = const Cell*;
  using reference = Cell;

  Iterator() = default;

  Cell operator*() const { return cell_; }
  const Cell* operator->() const { return &cell_; }
  Iterator& operator++();
  Iterator operator++(int);

  friend bool operator==(const Iterator& a, const Iterator& b) {
    return a.band_ && b.band_ ? a.cell_ == b.cell_ : a.band_ == b.band_;
  }

 private:
  friend class World;
  struct Band;
  explicit Iterator(const World& world);
  void find_cell();

  std::shared_ptr<const Band> band_;  // null at the end
  std::size_t word_ = 0;              // the next word of the band
  std::uint64_t bits_ = 0;            // the unread bits of the previous word
  Cell cell_;
};

/// Prints a summary on one line; `picture` shows the cells.
std::ostream& operator<<(std::ostream& out, const World& world);

}  // namespace lifelab

template <>
struct std::hash<lifelab::World> {
  std::size_t operator()(const lifelab::World& world) const;
};

template <>
struct std::hash<lifelab::Info> {
  std::size_t operator()(const lifelab::Info& info) const;
};
