// Steps rules that are not totalistic. Their circuit is interpreted, so no compiler is needed at
// run time. It runs on several vectors at once, which spreads the cost of reading it.
#pragma once

#include "kernel/kernel_rule.hpp"
#include "support/platform/compiler.hpp"
#include "support/platform/vectors.hpp"

namespace lifelab::LIFELAB_BUILD {

class Evaluator {
 public:
  static constexpr int batch = lanes == 8 ? 4 : 8;
  using Slot = std::array<Vector, batch>;

  Evaluator() {
    slots_[Circuit::zeros].fill(Vector{});
    slots_[Circuit::ones].fill(~Vector{});
  }

  /// Evaluates `Count` vectors of blocks. `cell_at(dx, dy, i)` returns one cell of the i-th vector.
  template <int Count = batch, typename CellAt>
  const Slot& run(const Circuit& circuit, const CellAt& cell_at) {
    int next = 0;
    for (const Circuit::Level level : circuit.levels) {
      std::array<Vector, Count> cells;  // in registers for the whole level
      LIFELAB_UNROLL(8)
      for (int i = 0; i < Count; ++i) cells[i] = cell_at(level.dx, level.dy, i);
      for (; next < level.end; ++next) {
        const Circuit::Decision& decision = circuit.decisions[next];
        const Slot& if_set = slots_[decision.if_set];
        const Slot& if_clear = slots_[decision.if_clear];
        Slot& result = slots_[decision.result];
        std::array<Vector, Count> chosen;
        LIFELAB_UNROLL(8)
        for (int i = 0; i < Count; ++i) chosen[i] = choose(cells[i], if_set[i], if_clear[i]);
        LIFELAB_UNROLL(8)
        for (int i = 0; i < Count; ++i) result[i] = chosen[i];
      }
    }
    return slots_[circuit.result];
  }

 private:
  std::array<Slot, Circuit::most_slots> slots_;
};

/// The cells `dx` to the right, for rows whose cells are adjacent bits.
inline Vector cells_beside(Vector rows, int dx) {
  return rows << (dx < 0 ? 1 : 0) >> (dx > 0 ? 1 : 0);
}

/// The logic for one generation of such a rule.
struct Evaluated {
  Evaluator& evaluator;
  const Circuit& circuit;
};

}  // namespace lifelab::LIFELAB_BUILD
