// Objects are small and many, so the analysis holds them as plain lists: `Cells`, which a `Stepper`
// advances. An `Orbit` is one period of an object, its `Track` a rectangle that moves with it, and
// a `Body` both of these at a position. A `Namer` splits an orbit into strict objects and gives
// their apgcodes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <lifelab/world.hpp>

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
/// Puts any list into the order of `Cells`.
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

/// Cells this far apart, in x or in y, have no neighbor in common and cannot act on each other.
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

/// Splits `cells`, a subset of `envelope`, into groups whose parts of the envelope are out of each
/// other's reach. The groups are in the reading order of those parts.
std::vector<Cells> clusters_of(const Cells& cells, const Cells& envelope);

/// Calls `visit(centre, block)` for each 3×3 block that holds any of the cells.
void for_each_block(const Cells& cells, const std::function<void(const Cell&, unsigned)>& visit);

/// A rule on the plane, for lists of cells. `next`, `transition` and the functions that visit
/// neighbors need `has_table`. Objects are split only under such rules.
class Stepper {
 public:
  explicit Stepper(const Rule& rule)
      : rule_(rule),
        even_(rule, false),
        odd_(rule, true),
        block_(RuleDefinition::of(rule).neighborhood | block_centre),
        blinks_(background_is_live(rule, false) != background_is_live(rule, true)) {}

  [[nodiscard]] const Rule& rule() const { return rule_; }
  [[nodiscard]] bool has_table() const { return is_two_state_3x3(rule_); }
  /// Whether the background is live in odd generations only, which makes every period even.
  [[nodiscard]] bool blinks() const { return blinks_; }
  [[nodiscard]] const Transition& transition(bool is_odd) const { return is_odd ? odd_ : even_; }
  [[nodiscard]] Cells next(const Cells& cells, bool is_odd) const;

  /// Whether the cell at offset `step` is a neighbor under the rule, or the cell itself.
  [[nodiscard]] bool touches(const Cell& step) const { return (bit_at(step) & block_) != 0; }
  /// Calls `visit(index, bit)` for each of `cells` that touches `centre`, with its `block_bit`.
  template <typename Visit>
  void for_each_touching(const Cells& cells, const Cell& centre, const Visit& visit) const {
    for (int dy = -1; dy <= 1; ++dy) {
      for (std::size_t i = index_of(cells, centre + Cell{-1, dy});
           i < cells.size() && cells[i] <= centre + Cell{1, dy}; ++i) {
        if (touches(cells[i] - centre)) visit(i, bit_at(cells[i] - centre));
      }
    }
  }

  /// Cells further away than this cannot affect `is_isolated`.
  [[nodiscard]] int margin() const { return has_table() ? out_of_reach : 2 * rule_.range(); }
  /// Whether `part` does not touch `rest` in this generation or the next, and both evolve as they
  /// would alone. Without a table, that requires the whole margin to be empty.
  [[nodiscard]] bool is_isolated(const Cells& part, const Cells& rest, bool is_odd) const;

 private:
  static unsigned bit_at(const Cell& step) {
    return block_bit(static_cast<int>(step.x), static_cast<int>(step.y));
  }

  Rule rule_;
  Transition even_;
  Transition odd_;
  unsigned block_;
  bool blinks_;
};

}  // namespace lifelab

template <>
struct std::hash<lifelab::Cells> {
  std::size_t operator()(const lifelab::Cells& cells) const noexcept;
};
