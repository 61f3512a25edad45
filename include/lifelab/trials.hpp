#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <lifelab/stability.hpp>

namespace lifelab {

/// Many random starts, each run until it is stable.
struct Experiment {
  /// The random rectangle. Its top-left is (0, 0), unless it must be centred to fit the grid.
  std::int64_t width = 0;
  std::int64_t height = 0;
  Rule rule{};
  Grid grid{};
  std::vector<double> densities{0.5};
  std::uint64_t trials = 1;  ///< for each density
  std::uint64_t seed = 0;    ///< of the first trial; the others count up from it
  BigInt limit = default_limit;
};

struct Trial {
  double density = 0;
  std::uint64_t seed = 0;  ///< for `random_world`
  /// The first stable generation, or the limit if there is no `period`.
  BigInt generation{};
  std::optional<BigInt> period{};
  /// On a finite grid this counts the live cells, even if the background is live.
  BigInt population{};
  /// The fraction of a finite grid's cells that are live. Empty on an infinite grid.
  std::optional<double> final_density{};

  friend bool operator==(const Trial&, const Trial&) = default;
};

/// Runs the trials in parallel, and returns them in the order of the densities. The results do not
/// depend on `options.threads`. After a stop, the later trials are missing.
/// Progress is counted in trials.
std::vector<Trial> run_trials(const Experiment& experiment, const SimulationOptions& options = {},
                              const Control& control = {});

}  // namespace lifelab
