// Objects are small and many, so the analysis holds them as plain lists: `Cells`, which a `Stepper`
// advances. An `Orbit` is one period of an object, its `Track` a rectangle that moves with it, and
// a `Body` both of these at a position. A `Namer` splits an orbit into strict objects and gives
// their apgcodes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include <lifelab/world.hpp>

#include "support/bits.hpp"
#include "support/poll.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// A cell and its state. Equality includes the state, but the order is by position only.
struct StateCell : Cell {
  int state = 1;

  friend bool operator==(const StateCell&, const StateCell&) = default;
};
/// The cells that are not in state 0, in reading order, with no position twice.
using Cells = std::vector<StateCell>;

constexpr Cell operator+(const Cell& a, const Cell& b) { return {a.x + b.x, a.y + b.y}; }
constexpr Cell operator-(const Cell& a, const Cell& b) { return {a.x - b.x, a.y - b.y}; }
constexpr Cell operator*(std::int64_t n, const Cell& a) { return {n * a.x, n * a.y}; }

/// A rectangle, by its top-left and its bottom-right cell.
struct Box {
  Cell first;
  Cell last;

  [[nodiscard]] bool contains(const Cell& cell) const {
    return cell.x >= first.x && cell.x <= last.x && cell.y >= first.y && cell.y <= last.y;
  }
  [[nodiscard]] Box widened(std::int64_t by) const {
    return {first - Cell{by, by}, last + Cell{by, by}};
  }
};

/// `cells` must not be empty.
Box box_of(const Cells& cells);
Cells moved(Cells cells, const Cell& by);
/// The cells rotated or reflected about (0, 0).
Cells image_of(Cells cells, const Orientation& orientation);
/// Puts any list into the order of `Cells`. Of two cells at one position, either may be kept.
Cells in_order(Cells cells);
/// The cells of `a` at positions that are not in `b`.
Cells without(const Cells& a, const Cells& b);
/// The index of the first cell that is not before `position`.
inline std::size_t index_of(const Cells& cells, const Cell& position) {
  return std::lower_bound(cells.begin(), cells.end(), position) - cells.begin();
}
int state_at(const Cells& cells, const Cell& position);
bool overlap(const Cells& few, const Cells& many);

inline constexpr std::int64_t most_listed_cells = 1 << 23;
/// Whether a world is small enough to be processed cell by cell.
bool is_listable(const World& world);
/// The cells of such a world, relative to `origin`.
Cells list_cells(const World& world, const Offset& origin = {});
/// The cells on the plane, with the rule and generation of `setting`.
World world_of(const Cells& cells, const World& setting = {});

/// Cells further apart than this, in x or in y, have no neighbor in common and cannot act on each
/// other.
inline int reach_of(const Rule& rule) { return 2 * rule.range(); }
/// The least distance that is beyond reach, under a rule on the 3×3 block.
inline constexpr int out_of_reach = 3;

/// Calls `visit(i, j)` for each pair of cells, with i < j, that are at most `distance` apart.
template <typename Visit>
void for_each_close_pair(const Cells& cells, int distance, const Visit& visit) {
  std::vector<std::size_t> cursors(distance + 1);  // one per row; they only move forward
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i % 1024 == 1023) poll_control();
    for (int dy = 0; dy <= distance; ++dy) {
      const Cell from = cells[i] + Cell{dy == 0 ? 1 : -distance, dy};
      const Cell to = cells[i] + Cell{distance, dy};
      std::size_t& cursor = cursors[dy];
      while (cursor < cells.size() && cells[cursor] < from) ++cursor;
      for (std::size_t j = cursor; j < cells.size() && cells[j] <= to; ++j) visit(i, j);
    }
  }
}

/// Splits `cells`, a subset of `envelope`, into groups whose parts of the envelope are more than
/// `reach` apart. The groups are in the reading order of those parts.
std::vector<Cells> clusters_of(const Cells& cells, const Cells& envelope, int reach);

/// Calls `visit(centre, block)` for each 3×3 block that holds any of the cells.
void for_each_block(const Cells& cells, const std::function<void(const Cell&, unsigned)>& visit);

/// A rule on the plane, for lists of cells: how they evolve, and which of them act on which.
class Stepper {
 public:
  /// What each group of cells contributes to the birth of an empty cell. The influence of several
  /// groups together is the sum of theirs.
  using Influences = std::map<std::size_t, Word>;

  explicit Stepper(const Rule& rule);

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] int reach() const { return reach_of(rule_); }
  /// Whether the background is live in odd generations only, which makes every period even.
  [[nodiscard]] bool blinks() const { return blinks_; }
  [[nodiscard]] Cells next(const Cells& cells, bool is_odd) const;

  /// Two cells *touch* if one is in the other's neighborhood, or in a hole in one of its rows.
  [[nodiscard]] bool touch(const Cells& few, const Cells& many) const;
  /// Links the cells that touch, within and between two consecutive generations. For each cell of
  /// `before` and then of `after`, returns the first index in `before` that its links lead to.
  [[nodiscard]] std::vector<std::size_t> links(const Cells& before, const Cells& after) const;
  /// Visits each empty cell that several groups influence. `group_of` takes an index in `cells`,
  /// and must give cells that touch the same group.
  void for_each_gap(const Cells& cells, const std::function<std::size_t(std::size_t)>& group_of,
                    const std::function<void(const Influences&)>& visit) const;
  [[nodiscard]] bool gives_birth(Word influence, bool is_odd) const;

  /// Cells further away than this cannot affect `is_isolated`.
  [[nodiscard]] int margin() const { return 3 * rule_.range(); }
  /// Whether `part` is out of range of `rest` in this generation and the next, and both evolve as
  /// they would alone.
  [[nodiscard]] bool is_isolated(const Cells& part, const Cells& rest, bool is_odd) const;

 private:
  [[nodiscard]] Word influence(const Cell& step, int state) const;

  Rule rule_;
  const RuleDefinition* definition_;  // of `rule_`
  Transition even_;
  Transition odd_;
  std::vector<Box> touching_rows_;  // the offsets that touch, in each row from 0 down
  bool blinks_;
};

}  // namespace lifelab

template <>
struct std::hash<lifelab::Cells> {
  std::size_t operator()(const lifelab::Cells& cells) const noexcept;
};
