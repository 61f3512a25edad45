// Objects are small and many, so the analysis holds them as plain lists: `Cells`, which a `Stepper`
// advances. An `Orbit` is one period of an object, its `Track` a rectangle that moves with it, and
// a `Body` both of these at a position. A `Namer` splits an orbit into strict objects and gives
// their apgcodes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <lifelab/world.hpp>

#include "support/poll.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// In reading order, with no cell twice.
using Cells = std::vector<Cell>;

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

inline constexpr std::int64_t most_listed_cells = 1 << 23;
/// Whether a world is small enough to be processed cell by cell.
bool is_listable(const World& world);
/// The cells of such a world, relative to `origin`.
Cells list_cells(const World& world, const Offset& origin);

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

/// A rule on the plane, for lists of cells.
class Stepper {
 public:
  explicit Stepper(const Rule& rule)
      : even_(rule, false),
        odd_(rule, true),
        block_(RuleDefinition::of(rule).neighborhood | block_centre),
        blinks_(background_is_live(rule, false) != background_is_live(rule, true)) {}

  /// Whether the background is live in odd generations only, which makes every period even.
  [[nodiscard]] bool blinks() const { return blinks_; }
  [[nodiscard]] const Transition& transition(bool is_odd) const { return is_odd ? odd_ : even_; }
  /// Whether the cell at offset `step` is a neighbor under the rule, or the cell itself.
  [[nodiscard]] bool touches(const Cell& step) const {
    return (block_bit(static_cast<int>(step.x), static_cast<int>(step.y)) & block_) != 0;
  }
  [[nodiscard]] Cells next(const Cells& cells, bool is_odd) const;

 private:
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
