#include "kernel/kernel_rule.hpp"

#include <algorithm>
#include <vector>

#include "world/rule_definition.hpp"

namespace lifelab {
namespace {

/// Cells of the block, from the first that is asked about to the last.
using Order = std::array<std::uint8_t, 9>;

/// The size of a diagram depends on the order. Rules that people write mind what is adjacent or
/// tell corners from edges, so one of these is near the best.
constexpr std::array<Order, 4> orders{{
    {4, 0, 1, 2, 5, 8, 7, 6, 3},
    {0, 1, 2, 5, 8, 7, 6, 3, 4},
    {4, 0, 2, 8, 6, 1, 5, 7, 3},
    {4, 1, 5, 7, 3, 0, 2, 8, 6},
}};

/// The slot that holds the rule's answer when the cells before `depth` are as in `block`.
std::uint8_t decide(Circuit& circuit, const RuleTable& table, const Order& order, int depth,
                    unsigned block) {
  if (depth == 9) return table[block] ? Circuit::ones : Circuit::zeros;
  const std::uint8_t cell = order[depth];
  const std::uint8_t if_set = decide(circuit, table, order, depth + 1, block | 256U >> cell);
  const std::uint8_t if_clear = decide(circuit, table, order, depth + 1, block);
  if (if_set == if_clear) return if_set;
  if (if_set == Circuit::ones && if_clear == Circuit::zeros) return cell;
  for (int i = 0; i < circuit.size; ++i) {
    const Circuit::Choice& known = circuit.choices[i];
    if (known.condition == cell && known.if_set == if_set && known.if_clear == if_clear)
      return known.result;
  }
  const auto result = static_cast<std::uint8_t>(Circuit::ones + 1 + circuit.size);
  circuit.choices.at(circuit.size++) = {cell, if_set, if_clear, result};
  return result;
}

/// Hands each slot on when its value has been read for the last time, which keeps them all in the
/// first-level cache.
void reuse_slots(Circuit& circuit) {
  std::array<int, Circuit::most_slots> last_use{};
  for (int i = 0; i < circuit.size; ++i)
    last_use[circuit.choices[i].if_set] = last_use[circuit.choices[i].if_clear] = i;
  std::array<std::uint8_t, Circuit::most_slots> renamed{};
  for (std::uint8_t slot = 0; slot <= Circuit::ones; ++slot) renamed[slot] = slot;
  std::vector<std::uint8_t> spare;
  std::uint8_t fresh = Circuit::ones + 1;
  for (int i = 0; i < circuit.size; ++i) {
    Circuit::Choice& choice = circuit.choices[i];
    for (std::uint8_t* input : {&choice.if_set, &choice.if_clear}) {
      if (*input > Circuit::ones && last_use[*input] == i) spare.push_back(renamed[*input]);
      *input = renamed[*input];
    }
    if (spare.empty()) spare.push_back(fresh++);
    choice.result = renamed[choice.result] = spare.back();
    spare.pop_back();
  }
  circuit.result = renamed[circuit.result];
}

Circuit circuit_for(const Transition& transition) {
  std::array<Circuit, orders.size()> candidates{};
  for (std::size_t i = 0; i < orders.size(); ++i) {
    candidates[i].result = decide(candidates[i], transition.table(), orders[i], 0, 0);
  }
  Circuit smallest = std::ranges::min(candidates, {}, &Circuit::size);
  reuse_slots(smallest);
  return smallest;
}

CountPolynomial polynomial_for(const Transition& transition) {
  CountPolynomial terms{};
  for (int neighbors = 0; neighbors <= 8; ++neighbors) {
    if (transition.next_state(true, neighbors)) terms[neighbors + 1] |= 1;
    if (transition.next_state(false, neighbors)) terms[neighbors] |= 2;
  }
  for (std::size_t digit = 1; digit < terms.size(); digit *= 2) {
    for (std::size_t count = 0; count < terms.size(); ++count) {
      if ((count & digit) != 0) terms[count] ^= terms[count - digit];
    }
  }
  return terms;
}

}  // namespace

KernelRule::KernelRule(const Rule& rule, bool generation_is_odd) {
  const Transition first{rule, generation_is_odd};
  const Transition second{rule, !generation_is_odd};
  const RuleTable& life = RuleDefinition::of(Rule{}).table;
  if (first.table() == life && second.table() == life) return;
  kind = first.is_totalistic() ? Kind::totalistic : Kind::circuit;
  if (kind == Kind::totalistic) {
    polynomials = {polynomial_for(first), polynomial_for(second)};
  } else {
    circuits[0] = circuit_for(first);
    circuits[1] = first.table() == second.table() ? circuits[0] : circuit_for(second);
  }
}

KernelRules::KernelRules(const Rule& rule, bool starts_odd)
    : alternate_(background_is_live(rule, true) != background_is_live(rule, false)),
      even_(rule, starts_odd),
      odd_(alternate_ ? KernelRule{rule, !starts_odd} : even_) {}

}  // namespace lifelab
