#include "kernel/circuit/network.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace lifelab {
namespace {

/// Builds up the recipes by size. None has more than four gates.
constexpr std::array<Recipe, 256> find_recipes() {
  std::array<Recipe, 256> recipes{};
  std::array<std::uint8_t, 256> found{};
  std::size_t count = 0;
  for (const std::uint8_t copy : Gate::copies) recipes[found[count++] = copy].gates = 0;
  for (int gates = 1; gates <= 4; ++gates) {
    const std::span<const std::uint8_t> smaller{found.data(), count};
    for (const std::uint8_t a : smaller) {
      for (const std::uint8_t b : smaller) {
        if (recipes[a].gates + recipes[b].gates + 1 > gates) break;
        const auto note = [&](int table, std::uint8_t last) {
          if (recipes[table].gates > gates)
            recipes[found[count++] = static_cast<std::uint8_t>(table)] = {gates, last, {a, b}};
        };
        note(a ^ b, Gate::a_xor_b);
        note(a & b, Gate::a_and_b);
        note(a | b, Gate::a_or_b);
        note(a & ~b, Gate::a_not_b);
      }
    }
  }
  return recipes;
}

Truth truth_of(const Circuit& circuit) {
  std::vector<Truth> values;
  for (Signal cell = 0; cell < block_cells; ++cell) values.push_back(Truth::of_cell(cell));
  for (const auto& [table, in] : circuit.gates)
    values.push_back(Truth::of_gate(table, values[in[0]], values[in[1]], values[in[2]]));
  return values[circuit.result];
}

}  // namespace

const Recipe& recipe_for(std::uint8_t table) {
  static constexpr std::array<Recipe, 256> recipes = find_recipes();
  return recipes[table];
}

Signal Network::add(const Gate& gate) {
  const Node node{gate, value_of(gate)};
  if (free_.empty()) {
    free_.push_back(static_cast<Signal>(nodes_.size()));
    nodes_.emplace_back();
  }
  nodes_[order_.emplace_back(free_.back())] = node;
  free_.pop_back();
  return order_.back();
}

Truth Network::value_of(const Gate& gate) const {
  const auto [a, b, c] = gate.inputs;
  return Truth::of_gate(gate.table, nodes_[a].value, nodes_[b].value, nodes_[c].value);
}

Network::Cases Network::cases_of(const Goal& goal, Signal a, Signal b) const {
  const auto part = [&](bool has_a, bool has_b) {
    return goal.where(nodes_[a].value, has_a).where(nodes_[b].value, has_b);
  };
  return {a, b, {part(false, false), part(false, true), part(true, false), part(true, true)}};
}

Gate Network::gate_for(const Cases& cases, Signal c) {
  unsigned ones = 0;
  unsigned zeros = 0;
  for (unsigned row = 0; row < 8; ++row) {
    const Goal goal = cases.goals[row / 2].where(nodes_[c].value, row % 2 != 0);
    ones |= unsigned{(goal.blocks & goal.value).any()} << row;
    zeros |= unsigned{(goal.blocks & ~goal.value).any()} << row;
  }
  if (ones % 2 != 0) std::swap(ones, zeros);
  // Try all values for the rows that never occur, and break ties at random.
  const unsigned open = ~(ones | zeros) & 0xFE;
  const Word salt = mix(seed_++);
  const auto rank = [&](unsigned table) { return 16 * costs_[table] + (salt * (table + 1) >> 60); };
  unsigned best = ones;
  for (unsigned more = open; more != 0; more = (more - 1) & open)
    best = rank(ones | more) < rank(best) ? ones | more : best;
  Gate gate{static_cast<std::uint8_t>(best), {cases.a, cases.b, c}};
  for (int i = 0; i < 3; ++i) gate.inputs[i] = gate.reads(i) ? gate.inputs[i] : 0;
  return gate;
}

int Network::count_readers(const Gate& gate, int change) {
  int cost = costs_[gate.table];
  for (const Signal input : gate.inputs) {
    Node& node = nodes_[input];
    node.readers += change;
    if (input >= first_movable_ && node.readers == std::max(change, 0))
      cost += count_readers(node.gate, change);
  }
  return cost;
}

// Depth first, so that few values are waiting to be read at any time.
Circuit Network::circuit() const {
  Circuit circuit;
  const auto find_or_add = [&](const Gate& gate) {
    const auto index = std::ranges::find(circuit.gates, gate) - circuit.gates.begin();
    if (index == std::ssize(circuit.gates)) circuit.gates.push_back(gate);
    return static_cast<Signal>(block_cells + index);
  };
  std::vector<Signal> renamed(nodes_.size());
  const std::function<Signal(const Gate&)> emit = [&](const Gate& gate) {
    const auto input = [&](std::ptrdiff_t i) {
      const Signal old = gate.inputs[i];
      if (renamed[old] == 0) renamed[old] = old < block_cells ? old : emit(nodes_[old].gate);
      return renamed[old];
    };
    const Recipe& recipe = recipe_for(gate.table);
    if (recipe.gates == 0)
      return input(std::ranges::find(Gate::copies, gate.table) - Gate::copies.begin());
    if (gates_ == GateSet::three_inputs && recipe.gates > 1)
      return find_or_add({gate.table, {input(0), input(1), input(2)}});
    const Signal a = emit({recipe.parts[0], gate.inputs});
    return find_or_add({recipe.last, {a, emit({recipe.parts[1], gate.inputs}), a}});
  };
  circuit.result = emit({Gate::copies[0], {result_}});
  return circuit;
}

Circuit circuit_for(const RuleTable& table, GateSet gates, int effort) {
  // A network gives 0 for the empty block. So under B0 it computes the inverse of the rule.
  const Truth rule = Truth::of(table[0] ? ~table : table);
  Network network{rule, gates, false};
  if (effort > 0) {
    Network other{rule, gates, true};
    if (other.cost() < network.cost()) network = std::move(other);
  }
  Circuit best = network.circuit();
  int least = network.cost();
  for (int tries = effort * least / 10; tries > 0 && least > 0; --tries) {
    network.rewire();
    if (network.cost() >= least) continue;
    least = network.cost();
    best = network.circuit();
  }
  if (table[0]) {
    constexpr Signal centre = 4;
    const auto one = static_cast<Signal>(block_cells + best.gates.size());
    best.gates.push_back({Gate::always, {centre, centre, centre}});
    best.gates.push_back({Gate::a_xor_b, {one, std::exchange(best.result, one + 1), one}});
  }
  if (truth_of(best) != Truth::of(table))
    throw std::logic_error("a circuit does not compute its rule");
  return best;
}

}  // namespace lifelab
