// A run that is sampled at intervals, for the frames of an animation or the samples of a plot.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <lifelab/simulation.hpp>

#include "support/big_math.hpp"

namespace lifelab {

inline void check_step(const BigInt& step) {
  if (step < 1) throw Error(fmt::format("a step cannot be {} generations", step));
}

/// How often a run is sampled: at its start, after every `step` generations, and at its end.
inline BigInt count_stops(const BigInt& generations, const BigInt& step) {
  check_step(step);
  return (generations + step - 1) / step + 1;
}

/// The worlds unchanged if they have their own generations, and otherwise numbered from the first.
std::vector<World> numbered(std::span<const World> worlds);

class ObservedRun {
 public:
  ObservedRun(const World& world, BigInt total, const SimulationOptions& options, Control control)
      : simulation_(std::in_place, world, options),
        total_(std::move(total)),
        control_(std::move(control)) {}
  /// Steps through worlds that were computed elsewhere, such as by a student's own code.
  ObservedRun(std::span<const World> worlds, Control control)
      : listed_(worlds), total_(std::ssize(worlds) - 1), control_(std::move(control)) {}

  /// Advances by `step`, or to the end, or until a stop, and returns the generations run.
  BigInt advance(const BigInt& step) {
    if (done_ == total_) return 0;
    const auto report = [this](const Progress& part) {
      control_.report({done_ + part.done, total_});
    };
    report({});
    BigInt made = std::min(step, total_ - done_);
    if (simulation_)
      made = simulation_->advance(made, {control_.stop, report});
    else if (control_.is_stopped())
      return 0;
    done_ += made;
    return made;
  }

  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] World world() const {
    return simulation_ ? simulation_->world() : listed_[static_cast<std::size_t>(done_.to_int64())];
  }
  [[nodiscard]] const BigInt& done() const { return done_; }

 private:
  std::optional<Simulation> simulation_;
  std::span<const World> listed_;
  BigInt total_;
  BigInt done_;
  Control control_;
};

}  // namespace lifelab
