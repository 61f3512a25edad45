// Advancing a world for a user: with progress, and stopping when told to.
#pragma once

#include <lifelab/simulation.hpp>

#include "command.hpp"
#include "job/checkpoint.hpp"
#include "progress_bar.hpp"

namespace lifelab::cli {

/// `--engine`, `--threads`, `--memory` and `--time-limit`.
Options engine_options();

struct SteppingOptions {
  explicit SteppingOptions(const Arguments& arguments);

  SimulationOptions simulation;
  std::optional<double> time_limit;
  bool shows_progress;
  Stopwatch since_start;  ///< the time limit counts loading too
};

/// Why a run ended before its last generation.
struct Stop {
  std::string reason;  ///< as the JSON has it: `interrupt`, `time` or `memory`
  std::string message;
  ExitCode code;
};

/// Does `work`, and says so if memory ran out.
std::optional<Stop> stop_for_memory(const std::function<void()>& work);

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
  void clear_progress() { bar_.clear(); }

 private:
  [[nodiscard]] std::optional<Stop> reason_to_stop() const;
  void advance_until_pause(const BigInt& generations);

  SteppingOptions options_;
  Checkpoint* checkpoint_;
  BigInt first_;
  BigInt total_;
  Simulation simulation_;
  ProgressBar bar_;
  std::optional<Stop> stop_;
  double seconds_ = 0;
};

}  // namespace lifelab::cli
