// Steps many equal boards that lie in plain memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <lifelab/simulation.hpp>

namespace lifelab {

struct BatchOptions {
  Rule rule{};
  /// Gives all of each board's generations, from 0 to the last, before those of the next board.
  bool history = false;
  /// By default small boards are stepped side by side. A chosen engine takes them one by one.
  SimulationOptions simulation{};
};

/// Runs each of `boards` for `generations` on the finite `grid`, and writes them to `result`.
///
/// The boards follow each other without gaps, and so do their rows. A cell is a byte that holds its
/// state as on a `Board`, and all cells beyond a box are dead. Any other number is refused.
/// For a run in place, pass the same span twice; with a history, each board then starts in the
/// place of its generation 0.
///
/// Progress is counted in boards. Throws `Error` if the sizes do not fit, and `StoppedError` after
/// a stop, which leaves `result` unfinished.
void run_batch(std::span<const std::uint8_t> boards, std::span<std::uint8_t> result,
               const Grid& grid, const BigInt& generations, const BatchOptions& options = {},
               const Control& control = {});

}  // namespace lifelab
