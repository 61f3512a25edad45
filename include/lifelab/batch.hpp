// Steps many boards of the same size, stored in a byte buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// What to count in each generation of a board.
enum class Measure {
  population,  ///< the cells whose state is not 0
  changed,     ///< the cells that differ from the generation before; 0 in generation 0
};

struct BatchOptions {
  Rule rule{};
  /// Outputs every generation, from 0 to the last, one board after another.
  bool history = false;
  /// By default small boards are stepped together. So does `gpu`; any other explicit engine runs
  /// them one at a time.
  SimulationOptions simulation{};
  /// A rule for each board, instead of `rule`. Given a single board, each rule runs a copy of it.
  std::vector<Rule> rules{};
  /// Set this for a result of numbers, and only then.
  std::optional<Measure> measure{};

  /// In each generation, a cell follows the rule with this probability, and else keeps its state.
  double update_probability = 1;
  /// Then it flips with this probability: state 0 becomes 1, and any other state becomes 0.
  double noise = 0;
  /// Both depend only on the seed, the generation, the board's position in the batch and the cell.
  /// In the step to generation g, the cell at byte i of board b flips if (i, b) is live in
  ///
  ///     random_world(cells, boards, noise, mix(seed) + 2 * g)
  ///
  /// with the `mix` of random.hpp. Updates use `update_probability` and `mix(seed) + 2 * g + 1`.
  std::uint64_t seed = 0;
};

/// Runs each of `boards` for `generations` on the finite `grid`, and writes them to `result`.
///
/// Boards and their rows are contiguous. Each byte is a cell's state, as on a `Board`, and any
/// other value is an error. Cells outside a box are dead. To run in place, pass the same span
/// twice; with `history`, each input board must then be in its generation 0 slot.
///
/// Progress is counted in boards. Throws `Error` if the sizes do not match, and `StoppedError`
/// after a stop, which leaves `result` unfinished. The `gpu` engine takes only one rule, and no
/// measure or randomness.
void run_batch(std::span<const std::uint8_t> boards, std::span<std::uint8_t> result,
               const Grid& grid, const BigInt& generations, const BatchOptions& options = {},
               const Control& control = {});

/// The same with `options.measure`. Each board's result is a number for each generation, from 0 to
/// the last.
void run_batch(std::span<const std::uint8_t> boards, std::span<std::int32_t> result,
               const Grid& grid, const BigInt& generations, const BatchOptions& options,
               const Control& control = {});

}  // namespace lifelab
