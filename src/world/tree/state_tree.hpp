// Cells with states are stored as several sets of cells, so every `Quadtree` operation applies to
// them. state_leaves.hpp is for code that needs each cell's state as a number.
#pragma once

#include <map>
#include <vector>

#include "world/tree/operations.hpp"

namespace lifelab {

/// The cells that are not in state 0, and for each binary digit of (state - 1), the cells that have
/// it set. Cells that are all in state 1, as under a two-state rule, need no digits.
struct StateTree {
  static constexpr std::size_t most_digits = 8;

  Quadtree occupied{};
  std::vector<Quadtree> digits{};  ///< lowest first; the last is not empty

  /// All of `cells` in one state, which is 1 or more.
  static StateTree uniform(const Quadtree& cells, int state);

  /// Applies `change` to each tree. It must treat a cell the same in all of them, as a move does.
  template <typename Change>
  [[nodiscard]] StateTree mapped(const Change& change) const {
    StateTree result{change(occupied)};
    for (const Quadtree& digit : digits) result.digits.push_back(change(digit));
    result.drop_empty_digits();
    return result;
  }
  [[nodiscard]] StateTree moved(const BigInt& dx, const BigInt& dy) const {
    return mapped([&](const Quadtree& tree) { return tree.moved(dx, dy); });
  }
  void drop_empty_digits() {
    while (!digits.empty() && !digits.back().root) digits.pop_back();
  }

  [[nodiscard]] int state_at(const Cell& cell) const;
  [[nodiscard]] Quadtree in_state(int state) const;
  /// 0 if there are no cells.
  [[nodiscard]] int highest_state() const;
  [[nodiscard]] std::map<int, BigInt> populations() const;
};

/// Selects cells by position. A cell in both trees takes its state from `left`.
StateTree combine(const StateTree& left, const StateTree& right, SetOperation operation);
/// The top-left of the bounds does not move.
StateTree transform(const StateTree& tree, Symmetry symmetry);

bool same_cells(const StateTree& a, const StateTree& b);
/// The cells that are in both trees with the same state.
Quadtree unchanged_cells(const StateTree& a, const StateTree& b);

}  // namespace lifelab
