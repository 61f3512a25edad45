// Lays a circuit over the two layouts of cells. Equal operations are listed once, which is how
// neighboring blocks come to share the sums of their columns.
#include "kernel/circuit/listing.hpp"

#include <algorithm>
#include <map>

namespace lifelab {
namespace {

using Kind = Operation::Kind;

class Lister {
 public:
  Signal add(const Operation& operation) {
    const auto [known, is_new] = known_.emplace(operation, static_cast<Signal>(listing_.size()));
    if (is_new) listing_.push_back(operation);
    return known->second;
  }

  /// `cell_at(dx, dy)` adds an input. Returns the circuit's result.
  template <typename CellAt>
  Signal add(const Circuit& circuit, const CellAt& cell_at) {
    std::vector<Signal> values;
    for (Signal cell = 0; cell < block_cells; ++cell)
      values.push_back(cell_at(dx_of(cell), dy_of(cell)));
    for (const auto& [table, in] : circuit.gates)
      values.push_back(add_gate({table, {values[in[0]], values[in[1]], values[in[2]]}}));
    return values[circuit.result];
  }

  /// Puts an operation into the final listing, after any that it needs and that are not there yet.
  Signal keep(Signal value) {
    if (const auto known = renamed_.find(value); known != renamed_.end()) return known->second;
    Operation operation = listing_[value];
    if (operation.has_inputs()) {
      for (Signal& input : operation.gate.inputs) input = keep(input);
    }
    kept_.push_back(operation);
    return renamed_[value] = static_cast<Signal>(kept_.size() - 1);
  }
  [[nodiscard]] const Listing& kept() const { return kept_; }

 private:
  /// A gate of shifted values becomes a shift of that gate, which the other columns share.
  Signal add_gate(Gate gate) {
    const int dx = listing_[gate.inputs[0]].index;
    const auto is_shifted = [&](Signal input) {
      return listing_[input].kind == Kind::shift && listing_[input].index == dx;
    };
    if (!std::ranges::all_of(gate.inputs, is_shifted)) return add({Kind::gate, gate});
    for (Signal& input : gate.inputs) input = listing_[input].gate.inputs[0];
    const Signal unshifted = add({Kind::gate, gate});
    return add({Kind::shift, {0, {unshifted, unshifted, unshifted}}, dx});
  }

  Listing listing_;
  std::map<Operation, Signal> known_;
  Listing kept_;
  std::map<Signal, Signal> renamed_;
};

Operation of(Kind kind, Signal input, int index = 0) {
  return {kind, {0, {input, input, input}}, index};
}

}  // namespace

Listing list_rows(const Circuit& circuit) {
  Lister lister;
  const Signal next = lister.add(circuit, [&](int dx, int dy) {
    const Signal rows = lister.add({Kind::argument, {}, dy + 1});
    return dx == 0 ? rows : lister.add(of(Kind::shift, rows, dx));
  });
  lister.keep(lister.add(of(Kind::result, next)));
  return lister.kept();
}

Listing list_columns(const Circuit& circuit, int count) {
  Lister lister;
  std::vector<Signal> next;
  for (int x = 0; x < count; ++x) {
    next.push_back(lister.add(circuit, [&](int dx, int dy) {
      if (x + dx >= 0 && x + dx < count) return lister.add({Kind::load, {}, x + dx, dy + 1});
      return lister.add({Kind::argument, {}, dy + (dx < 0 ? 1 : 4)});
    }));
  }
  // A store overwrites cells that the next vector's result needs, so it waits for that.
  for (int x = 0; x < count; ++x) {
    lister.keep(next[x]);
    lister.keep(next[std::min(x + 1, count - 1)]);
    lister.keep(lister.add(of(Kind::store, next[x], x)));
  }
  return lister.kept();
}

Listing list_interleaved(const std::array<Circuit, 2>& circuits) {
  constexpr int count = 4;
  Lister lister;
  for (int x = 0; x < count; ++x) {
    const Signal next = lister.add(circuits[x % 2], [&](int dx, int dy) {
      const Signal word = lister.add({Kind::load, {}, (x + dx + count) % count, dy + 1});
      return x + dx >= 0 && x + dx < count ? word : lister.add(of(Kind::shift, word, dx));
    });
    lister.keep(lister.add(of(Kind::store, next, x)));
  }
  return lister.kept();
}

}  // namespace lifelab
