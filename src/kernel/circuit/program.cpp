#include "kernel/circuit/program.hpp"

#include <numeric>
#include <stdexcept>

namespace lifelab {

Program::Program(const RuleTable& table, int lanes, int effort) {
  if (effort > 0 && can_compile(lanes)) {
    const Circuit circuit =
        circuit_for(table, lanes == 8 ? GateSet::three_inputs : GateSet::two_inputs, effort);
    code = compile(circuit, lanes);
    cost = 0.5 + static_cast<double>(circuit.gates.size()) / (lanes == 8 ? 16 : 32);
    if (code) return;
  }
  const Circuit circuit = circuit_for(table, GateSet::two_inputs, effort);
  const std::size_t signals = block_cells + circuit.gates.size();
  cost = static_cast<double>(signals) / 6;
  std::vector<const Gate*> last_reader(signals);
  for (const Gate& gate : circuit.gates)
    last_reader[gate.inputs[0]] = last_reader[gate.inputs[1]] = &gate;
  std::vector<Signal> slot_of(block_cells);
  std::iota(slot_of.begin(), slot_of.end(), 0);
  std::vector<Signal> spare;
  Signal slots = block_cells;
  for (const Gate& gate : circuit.gates) {
    const Signal a = gate.inputs[0];
    const Signal b = gate.inputs[1];
    if (last_reader[a] == &gate) spare.push_back(slot_of[a]);
    if (last_reader[b] == &gate && b != a) spare.push_back(slot_of[b]);
    if (spare.empty()) spare.push_back(slots++);
    instructions.push_back({gate.table, slot_of[a], slot_of[b], spare.back()});
    slot_of.push_back(spare.back());
    spare.pop_back();
  }
  if (slots > scratch_slots) throw std::logic_error("a circuit needs too much scratch memory");
  result = slot_of[circuit.result];
}

}  // namespace lifelab
