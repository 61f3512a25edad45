#pragma once

#include <utility>

#include <lifelab/simulation.hpp>

#include "engine/driver.hpp"

namespace lifelab {

/// Whether a world, or a probe from it, needs coordinates that only HashLife supports.
bool is_huge(const World& world);

/// False for range rules.
bool has_hashlife(const Rule& rule);

/// Runs the many simulations that an analysis needs, all under one `Control`. After a stop,
/// any function that takes a context may throw `StoppedError`.
class AnalysisContext {
 public:
  /// Called during the search for the first stable generation, with the latest one that is known
  /// not to be stable. Returns the most generations that the search may advance in its next step.
  using StepLimit = std::function<BigInt(const World& unstable)>;

  AnalysisContext(const SimulationOptions& options, Control control)
      : options_(options), control_(std::move(control)) {}

  [[nodiscard]] const SimulationOptions& options() const { return options_; }
  /// Options for inspecting every generation, at which HashLife is slow.
  [[nodiscard]] SimulationOptions options_for_short_steps(const World& world) const;

  void set_progress(Progress progress) { progress_ = std::move(progress); }
  [[nodiscard]] bool is_stopped() const { return control_.is_stopped(); }
  /// Reports the progress, and returns whether to continue.
  [[nodiscard]] bool should_continue() const;
  void check() const { control_.check(progress_); }

  void set_step_limit(StepLimit step_limit) { step_limit_ = std::move(step_limit); }
  /// How far from `unstable` to look next for the first stable generation: usually halfway.
  [[nodiscard]] BigInt step_between(const World& unstable, const World& stable) const;

  /// Throws `MemoryError` unless a list of `cells` cells fits the memory limit. A list takes many
  /// times as much memory as the world that it is made from.
  void check_room(const BigInt& cells) const;

  void advance(Driver& driver, const BigInt& generations) const;
  [[nodiscard]] World run(const World& world, const BigInt& generations) const;

 private:
  SimulationOptions options_;
  Control control_;
  Progress progress_;
  StepLimit step_limit_;
};

}  // namespace lifelab
