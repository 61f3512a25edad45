// The next state of one cell, under every kind of rule.
#include <bit>

#include "world/rule/range_rule.hpp"

namespace lifelab {
namespace {

/// One bit for each of Super's 26 states.
using StateSet = std::uint32_t;

template <typename... States>
constexpr StateSet set_with(States... states) {
  return ((StateSet{1} << states) | ...);
}

constexpr StateSet odd_states = 0xAAAA'AAAA;
constexpr StateSet from_13_up = ~StateSet{0} << 13;

StateSet neighboring_states(const RuleDefinition& rule, const StateBlock& block) {
  StateSet states = 0;
  for (int i = 0; i < 9; ++i) states |= (rule.neighborhood >> (8 - i) & 1) << block[i];
  return states;
}

/// History's states are the first seven of Super's.
int after_death(int state) {
  if (state == 5) return 4;
  return state < 13 ? state + 1 : 0;
}

int next_in_history(int state, bool lives, StateSet beside) {
  if (state % 2 != 0)
    return lives && (beside & set_with(wall_state)) == 0 ? state : after_death(state);
  if (state == wall_state || !lives) return state;
  return state == 4 ? 3 : 1;
}

/// A newborn cell's state depends on the states of its live neighbors.
int born_in_super(int state, StateSet parents) {
  if (state == 4 || state == 8) return state - 1;
  const int highest = static_cast<int>(std::bit_width(parents)) - 1;
  const StateSet others = parents & ~set_with(highest);
  if (highest >= 9 && others == 0) return highest;
  if (highest >= 13 && others == set_with(3)) return highest;
  if ((highest == 9 || highest == 11) && others == set_with(7)) return highest;
  return (parents & ~(set_with(7) | from_13_up)) == 0 ? 13 : 1;
}

int staying_dead_in_super(int state, StateSet beside) {
  const auto becomes = [&](int next, StateSet causes) {
    return (beside & causes) != 0 ? next : state;
  };
  switch (state) {
    case 14:
      return 0;
    case 16:
      return becomes(14, odd_states | set_with(14));
    case 18:
      return becomes(22, set_with(22));
    case 20:
      return becomes(18, set_with(18));
    case 22:
      return becomes(20, set_with(20));
    case 24:
      return becomes(18, odd_states | set_with(14, 18));
    default:
      return state;
  }
}

int next_in_super(int state, bool lives, StateSet beside) {
  const bool is_walled = (beside & set_with(wall_state)) != 0;
  if (is_walled && (state == 7 || state == 8 || state >= 13)) return 0;
  if (state % 2 != 0) return lives && !is_walled ? state : after_death(state);
  if (state == wall_state) return state;
  return lives ? born_in_super(state, beside & odd_states) : staying_dead_in_super(state, beside);
}

int next_by_transitions(const RuleTree& tree, std::size_t states, const StateBlock& block) {
  const std::size_t words = tree.row_words();
  for (std::size_t word = 0; word < words; ++word) {
    std::uint64_t fitting = ~std::uint64_t{0};
    for (std::size_t i = 0; i < tree.cells.size(); ++i)
      fitting &= tree.allowed[(i * states + block[tree.cells[i]]) * words + word];
    if (fitting != 0) return tree.results[64 * word + std::countr_zero(fitting)];
  }
  return block[4];
}

/// `lives` is whether the neighbors satisfy the birth or survival condition.
int next_in_generations(int state, bool lives, int states) {
  if (state == 0) return lives ? 1 : 0;
  return state == 1 && lives ? 1 : (state + 1) % states;
}

}  // namespace

int RuleDefinition::next_state(const StateBlock& block, int count) const {
  const int state = block[4];
  if (kind == RuleKind::table) {
    if (tree.nodes.empty()) return next_by_transitions(tree, states, block);
    std::uint32_t node = tree.root;
    for (const int cell : tree.cells) node = tree.nodes[node + block[cell]];
    return static_cast<int>(node);
  }
  unsigned live = 0;
  for (const int each : block) live = live << 1 | (is_live(each) ? 1 : 0);
  const bool lives = range_rule
                         ? has_count(state == 0 ? range_rule->births : range_rule->survivals, count)
                         : table[live];
  if (!has_annotations()) return next_in_generations(state, lives, states);
  const StateSet beside = neighboring_states(*this, block);
  return kind == RuleKind::history ? next_in_history(state, lives, beside)
                                   : next_in_super(state, lives, beside);
}

}  // namespace lifelab
