#include "kernel/kernel_rule.hpp"

#include <algorithm>
#include <vector>

#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

/// The order in which the cells of the block are tested.
using Order = std::array<std::uint8_t, 9>;

/// The size of a diagram depends on the order. Rules that people write depend on adjacency or
/// distinguish corners from edges, so one of these is nearly optimal once the centre is well
/// placed.
constexpr std::array<Order, 3> orders{{
    {4, 0, 1, 2, 5, 8, 7, 6, 3},
    {4, 0, 2, 8, 6, 1, 5, 7, 3},
    {4, 1, 5, 7, 3, 0, 2, 8, 6},
}};

using Slots = std::array<std::uint8_t, 512>;

int size_of(const Circuit& circuit) { return circuit.levels.back().end; }

/// The rule's results, indexed so that the last cell tested is the lowest bit.
Slots answers_in(const Order& order, const RuleTable& table) {
  std::array<unsigned, 512> blocks{};
  for (unsigned bit = 0; bit < 9; ++bit) {
    for (unsigned i = 0; i < 1U << bit; ++i)
      blocks[1U << bit | i] = blocks[i] | 256U >> order[8 - bit];
  }
  Slots answers{};
  for (std::size_t i = 0; i < blocks.size(); ++i)
    answers[i] = table[blocks[i]] ? Circuit::ones : Circuit::zeros;
  return answers;
}

Circuit diagram_of(const RuleTable& table, const Order& order) {
  Circuit circuit;
  Circuit::Decision* const first = circuit.decisions.data();
  Circuit::Decision* end = first;
  // Each level halves the result slots. There is one for each state of the undecided cells.
  Slots slots = answers_in(order, table);
  for (int level = 0; level < 9; ++level) {
    Circuit::Decision* const start = end;
    const auto choose = [&](std::uint8_t if_set, std::uint8_t if_clear) {
      if (if_set == if_clear) return if_set;
      Circuit::Decision* const known =
          std::find_if(start, end, [&](const Circuit::Decision& decision) {
            return decision.if_set == if_set && decision.if_clear == if_clear;
          });
      if (known == end)
        *end++ = {if_set, if_clear, static_cast<std::uint8_t>(Circuit::ones + 1 + (known - first))};
      return known->result;
    };
    for (std::size_t i = 0; i < 256U >> level; ++i)
      slots[i] = choose(slots[2 * i + 1], slots[2 * i]);
    const int cell = order[8 - level];
    circuit.levels[level] = {cell % 3 - 1, cell / 3 - 1, static_cast<int>(end - first)};
  }
  circuit.result = slots[0];
  return circuit;
}

/// Reuses each slot after the last read of its value, which keeps them all in the L1 cache.
void reuse_slots(Circuit& circuit) {
  std::array<int, Circuit::most_slots> last_use{};
  for (int i = 0; i < size_of(circuit); ++i)
    last_use[circuit.decisions[i].if_set] = last_use[circuit.decisions[i].if_clear] = i;
  std::array<std::uint8_t, Circuit::most_slots> renamed{Circuit::zeros, Circuit::ones};
  std::vector<std::uint8_t> spare;
  std::uint8_t fresh = Circuit::ones + 1;
  for (int i = 0; i < size_of(circuit); ++i) {
    Circuit::Decision& decision = circuit.decisions[i];
    for (std::uint8_t* input : {&decision.if_set, &decision.if_clear}) {
      if (*input > Circuit::ones && last_use[*input] == i) spare.push_back(renamed[*input]);
      *input = renamed[*input];
    }
    if (spare.empty()) spare.push_back(fresh++);
    decision.result = renamed[decision.result] = spare.back();
    spare.pop_back();
  }
  circuit.result = renamed[circuit.result];
}

Circuit circuit_for(const Transition& transition) {
  std::vector<Circuit> candidates;
  for (Order order : orders) {
    candidates.push_back(diagram_of(transition.table(), order));
    for (int centre = 0; centre < 8; ++centre) {
      std::swap(order[centre], order[centre + 1]);
      if (centre % 2 != 0) candidates.push_back(diagram_of(transition.table(), order));
    }
  }
  Circuit smallest = std::ranges::min(candidates, {}, size_of);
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

double KernelRules::cost() const {
  if (even_.kind == KernelRule::Kind::circuit) return 2 + size_of(even_.circuits[0]) / 3.0;
  return even_.kind == KernelRule::Kind::life ? 1 : 3;
}

}  // namespace lifelab
