#pragma once

#include "kernel/circuit/circuit.hpp"

namespace lifelab {

/// One function of a `MachineCode`, before it has registers. An operation's value is its index.
struct Operation {
  enum class Kind {
    argument,  ///< the vector argument number `index`
    load,      ///< vector `index` of the row that is pointer argument number `row`
    shift,     ///< gives each cell the one that is `index` to its right
    gate,
    store,   ///< over vector `index` of row 0
    result,  ///< returns its input
  };
  Kind kind;
  Gate gate{};  ///< all kinds use its inputs
  int index = 0;
  int row = 0;

  [[nodiscard]] bool has_inputs() const { return kind > Kind::load; }
  friend auto operator<=>(const Operation&, const Operation&) = default;
};
using Listing = std::vector<Operation>;

/// `MachineCode::step_rows`.
Listing list_rows(const Circuit& circuit);
/// `MachineCode::step_columns` for `count` vectors.
Listing list_columns(const Circuit& circuit, int count);
/// For the GPU: four words, of which word i has every fourth cell from cell i on. The even words
/// use the first circuit, and the odd ones the second.
Listing list_interleaved(const std::array<Circuit, 2>& circuits);

}  // namespace lifelab
