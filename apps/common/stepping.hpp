// Advancing a world for a user: with progress, and stopping when told to.
#pragma once

#include <lifelab/checkpointed_run.hpp>

#include "common/watch.hpp"

namespace lifelab::cli {

class Stepping {
 public:
  /// `total` is all that the calls of `advance` will add up to.
  Stepping(World world, const BigInt& total, const SteppingOptions& options)
      : Stepping({std::move(world), total, {.simulation = options.simulation}}, options) {}
  Stepping(CheckpointedRun run, const SteppingOptions& options)
      : run_(std::move(run)), watch_(options) {}

  /// These do nothing once the run has been stopped. `advance` returns the generations made.
  BigInt advance(const BigInt& generations);
  void finish();
  [[nodiscard]] BigInt made() const { return run_.done(); }
  [[nodiscard]] BigInt remaining() const { return run_.remaining(); }

  void save() { run_.save(watch_.control()); }
  [[nodiscard]] const CheckpointedRun& run() const { return run_; }
  [[nodiscard]] const Simulation& simulation() const { return run_.simulation(); }
  [[nodiscard]] World world() const { return simulation().world(); }
  [[nodiscard]] const std::optional<Stop>& stop() const { return stop_; }
  [[nodiscard]] double seconds() const { return seconds_; }
  void clear_progress() { watch_.clear_progress(); }

 private:
  void watched(const std::function<void()>& work);

  CheckpointedRun run_;
  Watch watch_;
  std::optional<Stop> stop_;
  double seconds_ = 0;
};

}  // namespace lifelab::cli
