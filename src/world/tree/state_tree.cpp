#include "world/tree/state_tree.hpp"

#include <algorithm>
#include <span>

namespace lifelab {
namespace {

Quadtree digit_of(const StateTree& tree, std::size_t digit) {
  return digit < tree.digits.size() ? tree.digits[digit] : Quadtree{};
}

/// Splits `cells` by each of the `digits`. `state` is the value so far, from the higher digits.
void count_states(const Quadtree& cells, std::span<const Quadtree> digits, int state,
                  std::map<int, BigInt>& counts) {
  if (!cells.root) return;
  if (digits.empty()) {
    counts[state] = cells.population();
    return;
  }
  const auto lower = digits.first(digits.size() - 1);
  count_states(combine(cells, digits.back(), set_difference), lower, state, counts);
  count_states(combine(cells, digits.back(), set_intersection), lower, state + (1 << lower.size()),
               counts);
}

}  // namespace

StateTree StateTree::uniform(const Quadtree& cells, int state) {
  StateTree tree{cells};
  for (int rest = state - 1; rest != 0; rest /= 2)
    tree.digits.push_back(rest % 2 != 0 ? cells : Quadtree{});
  tree.drop_empty_digits();
  return tree;
}

int StateTree::state_at(const Cell& cell) const {
  int state = occupied.contains(cell) ? 1 : 0;
  for (std::size_t i = 0; i < digits.size(); ++i) state += digits[i].contains(cell) ? 1 << i : 0;
  return state;
}

Quadtree StateTree::in_state(int state) const {
  if ((state - 1) >> digits.size() != 0) return {};
  Quadtree cells = occupied;
  for (std::size_t i = 0; i < digits.size(); ++i)
    cells =
        combine(cells, digits[i], ((state - 1) >> i & 1) != 0 ? set_intersection : set_difference);
  return cells;
}

int StateTree::highest_state() const {
  int state = occupied.root ? 1 : 0;
  Quadtree highest = occupied;
  for (std::size_t i = digits.size(); i-- > 0;) {
    if (const Quadtree having = combine(highest, digits[i], set_intersection); having.root) {
      highest = having;
      state += 1 << i;
    }
  }
  return state;
}

std::map<int, BigInt> StateTree::populations() const {
  std::map<int, BigInt> counts;
  count_states(occupied, digits, 1, counts);
  return counts;
}

StateTree combine(const StateTree& left, const StateTree& right, SetOperation operation) {
  StateTree result{combine(left.occupied, right.occupied, operation)};
  for (std::size_t i = 0; i < std::max(left.digits.size(), right.digits.size()); ++i) {
    const Quadtree only_right = combine(digit_of(right, i), left.occupied, set_difference);
    const Quadtree either = combine(digit_of(left, i), only_right, set_union);
    result.digits.push_back(combine(either, result.occupied, set_intersection));
  }
  result.drop_empty_digits();
  return result;
}

StateTree transform(const StateTree& tree, Symmetry symmetry) {
  const Window bounds = tree.occupied.bounds().value_or(Window{});
  return tree.mapped([&](const Quadtree& part) { return transform(part, symmetry, bounds); });
}

bool same_cells(const StateTree& a, const StateTree& b) {
  const auto is_same = [](const Quadtree& one, const Quadtree& other) {
    return same_cells(one, other);
  };
  return is_same(a.occupied, b.occupied) && std::ranges::equal(a.digits, b.digits, is_same);
}

Quadtree unchanged_cells(const StateTree& a, const StateTree& b) {
  Quadtree cells = combine(a.occupied, b.occupied, set_intersection);
  for (std::size_t i = 0; i < std::max(a.digits.size(), b.digits.size()); ++i)
    cells = combine(cells, combine(digit_of(a, i), digit_of(b, i), set_exclusion), set_difference);
  return cells;
}

}  // namespace lifelab
