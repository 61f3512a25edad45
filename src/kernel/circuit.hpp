// Rules that are not totalistic. Their circuit is data, so there is no compiler at run time, and
// it is worked through on several vectors at once, which spreads the cost of reading it.
#pragma once

#include "kernel/kernel_rule.hpp"
#include "kernel/vector.hpp"

namespace lifelab::LIFELAB_BUILD {

class Evaluator {
 public:
  static constexpr int batch = lanes == 8 ? 4 : 8;
  using Slot = std::array<Vector, batch>;

  Evaluator() {
    slots_[Circuit::zeros].fill(Vector{});
    slots_[Circuit::ones].fill(~Vector{});
  }

  /// One cell of the `index`-th vector of blocks.
  Vector& input(int dx, int dy, int index) { return slots_[4 + 3 * dy + dx][index]; }

  /// Works on the first `Count` vectors of blocks.
  template <int Count = batch>
  const Slot& run(const Circuit& circuit) {
    const int size = circuit.size;
    for (int i = 0; i < size; ++i) {
      const Circuit::Choice choice = circuit.choices[i];
#pragma GCC unroll 8
      for (int j = 0; j < Count; ++j) {
        slots_[choice.result][j] = choose(slots_[choice.condition][j], slots_[choice.if_set][j],
                                          slots_[choice.if_clear][j]);
      }
    }
    return slots_[circuit.result];
  }

 private:
  std::array<Slot, Circuit::most_slots> slots_;
};

/// One generation of such a rule.
struct Evaluated {
  Evaluator& evaluator;
  const Circuit& circuit;
};

}  // namespace lifelab::LIFELAB_BUILD
