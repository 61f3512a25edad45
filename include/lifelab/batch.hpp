// Steps many boards of the same size, stored in a byte buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <lifelab/simulation.hpp>

namespace lifelab {

struct BatchOptions {
  Rule rule{};
  /// Outputs every generation, from 0 to the last, one board after another.
  bool history = false;
  /// By default small boards are stepped together. So does `gpu`; any other explicit engine runs
  /// them one at a time.
  SimulationOptions simulation{};
};

/// Runs each of `boards` for `generations` on the finite `grid`, and writes them to `result`.
///
/// Boards and their rows are contiguous. Each byte is a cell's state, as on a `Board`, and any
/// other value is an error. Cells outside a box are dead. To run in place, pass the same span
/// twice; with `history`, each input board must then be in its generation 0 slot.
///
/// Progress is counted in boards. Throws `Error` if the sizes do not match, and `StoppedError`
/// after a stop, which leaves `result` unfinished.
void run_batch(std::span<const std::uint8_t> boards, std::span<std::uint8_t> result,
               const Grid& grid, const BigInt& generations, const BatchOptions& options = {},
               const Control& control = {});

}  // namespace lifelab
