#pragma once

#include <lifelab/simulation.hpp>

#include "engine/chooser.hpp"

namespace lifelab {

/// `options` with each zero replaced by the machine's default, and with no more threads than
/// `ulimit` leaves room for. Throws `Error` for too many threads.
SimulationOptions resolved(SimulationOptions options);
/// Throws `Error` if `generations` is negative.
void check_forward(const BigInt& generations);

/// A world with its engine and threads: a `Simulation` as the library itself sees it.
class Driver {
 public:
  /// See `EngineContext::is_sliced`.
  Driver(const World& world, const SimulationOptions& options, bool is_sliced = false);

  /// Generations count from the world that was given.
  Chooser& chooser() { return chooser_; }
  [[nodiscard]] const Chooser& chooser() const { return chooser_; }

  [[nodiscard]] BigInt generation() const { return start_.generation() + chooser_.generation(); }
  [[nodiscard]] World world() const;

 private:
  World start_;  // all but the cells, which the engine lets go of when it has its own
  ThreadPool pool_;
  Chooser chooser_;
};

}  // namespace lifelab
