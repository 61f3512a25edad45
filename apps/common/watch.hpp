#pragma once

#include <stop_token>

#include <lifelab/simulation.hpp>

#include "common/options/command.hpp"
#include "common/output/progress_bar.hpp"

namespace lifelab::cli {

/// `--engine`, `--threads`, `--memory` and `--time-limit`.
Options engine_options();

struct SteppingOptions {
  explicit SteppingOptions(const Arguments& arguments);

  SimulationOptions simulation;
  std::optional<double> time_limit;
  bool shows_progress;
  WarningHandler on_warning;
  Stopwatch since_start;  ///< the time limit counts loading too

  /// Whether a signal has come or the time has run out.
  [[nodiscard]] bool is_stopped() const;
};

/// Why a run ended before its last generation.
struct Stop {
  std::string reason;  ///< as the JSON has it: `interrupt`, `time` or `memory`
  std::string message;
  ExitCode code;
};

/// Does `work`, and says so if memory ran out.
std::optional<Stop> stop_for_memory(const std::function<void()>& work);

/// Watches a long call of the library: shows its progress, and stops it on Ctrl-C or at the time
/// limit.
class Watch {
 public:
  explicit Watch(const SteppingOptions& options, std::string_view unit = "generations");

  [[nodiscard]] Control control() {
    return {source_.get_token(), [this](const Progress& progress) { update(progress); },
            options_.on_warning};
  }
  void update(const Progress& progress);
  [[nodiscard]] const std::optional<Stop>& stop() const { return stop_; }
  void clear_progress() { bar_.clear(); }

  static Stop interruption() { return {"interrupt", "interrupted", interrupted}; }
  static Stop time_out(const SteppingOptions& options);

 private:
  SteppingOptions options_;
  ProgressBar bar_;
  std::stop_source source_;
  std::optional<Stop> stop_;
};

}  // namespace lifelab::cli
