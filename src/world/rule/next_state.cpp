#include "world/rule/next_state.hpp"

#include <bit>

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

}  // namespace

int next_in_generations(int state, bool lives, int states) {
  if (state == 0) return lives ? 1 : 0;
  return state == 1 && lives ? 1 : (state + 1) % states;
}

int next_state(const RuleDefinition& rule, const StateBlock& block) {
  if (rule.kind == RuleKind::table) {
    if (rule.tree.nodes.empty()) return next_by_transitions(rule.tree, rule.states, block);
    std::uint32_t node = rule.tree.root;
    for (const int cell : rule.tree.cells) node = rule.tree.nodes[node + block[cell]];
    return static_cast<int>(node);
  }
  unsigned live = 0;
  for (const int state : block) live = live << 1 | (rule.is_live(state) ? 1 : 0);
  const bool lives = rule.table[live];
  if (!rule.has_marks()) return next_in_generations(block[4], lives, rule.states);
  const StateSet beside = neighboring_states(rule, block);
  return rule.kind == RuleKind::history ? next_in_history(block[4], lives, beside)
                                        : next_in_super(block[4], lives, beside);
}

}  // namespace lifelab
