// A run that is looked at now and then, for the frames of an animation or the samples of a plot.
#pragma once

#include <algorithm>
#include <utility>

#include <lifelab/simulation.hpp>

#include "support/big_math.hpp"

namespace lifelab {

inline void check_step(const BigInt& step) {
  if (step < 1) throw Error(fmt::format("a step cannot be {} generations", step));
}

/// How often a run is looked at: at its start, after every `step` generations, and at its end.
inline BigInt count_stops(const BigInt& generations, const BigInt& step) {
  check_step(step);
  return (generations + step - 1) / step + 1;
}

class ObservedRun {
 public:
  ObservedRun(const World& world, BigInt total, const SimulationOptions& options, Control control)
      : simulation_(world, options), total_(std::move(total)), control_(std::move(control)) {}

  /// Advances by `step`, or to the end, or until a stop, and returns how many generations that
  /// were.
  BigInt advance(const BigInt& step) {
    if (done_ == total_) return 0;
    const auto report = [this](const Progress& part) {
      control_.report({done_ + part.done, total_});
    };
    report({});
    BigInt made = simulation_.advance(std::min(step, total_ - done_), {control_.stop, report});
    done_ += made;
    return made;
  }

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] World world() const { return simulation_.world(); }
  [[nodiscard]] const BigInt& done() const { return done_; }

 private:
  Simulation simulation_;
  BigInt total_;
  BigInt done_;
  Control control_;
};

}  // namespace lifelab
