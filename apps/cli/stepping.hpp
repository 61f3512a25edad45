// Advancing a world for a user: with progress, and stopping when told to.
#pragma once

#include <lifelab/simulation.hpp>

#include "job/checkpoint.hpp"
#include "watch.hpp"

namespace lifelab::cli {

class Stepping {
 public:
  /// `total` is all that the calls of `advance` will add up to. With a checkpoint, the run goes on
  /// from the generation that it holds.
  Stepping(World world, BigInt total, const SteppingOptions& options,
           Checkpoint* checkpoint = nullptr);

  /// Does nothing once the run has been stopped. Returns the generations made.
  BigInt advance(const BigInt& generations);
  [[nodiscard]] BigInt made() const { return simulation_.generation() - first_; }
  [[nodiscard]] BigInt remaining() const { return total_ - made(); }

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] const std::optional<Stop>& stop() const { return stop_; }
  [[nodiscard]] double seconds() const { return seconds_; }
  void clear_progress() { watch_.clear_progress(); }

 private:
  void advance_until_pause(const BigInt& generations);

  Checkpoint* checkpoint_;
  BigInt first_;
  BigInt total_;
  Simulation simulation_;
  Watch watch_;
  std::optional<Stop> stop_;
  double seconds_ = 0;
};

}  // namespace lifelab::cli
