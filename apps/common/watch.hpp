// Progress, Ctrl-C, and the limits on time and memory of a long library call.
#pragma once

#include <stop_token>

#include <lifelab/simulation.hpp>

#include "common/options/command.hpp"
#include "support/stopwatch.hpp"

namespace lifelab::cli {

/// `--engine`, `--threads`, `--memory` and `--time-limit`.
Options engine_options();
/// The same for `play` and `view`, which have no time limit.
Options player_options();

/// Why a run ended before its last generation.
struct Stop {
  std::string reason;  ///< for the JSON: `interrupt`, `time`, `memory` or `device`
  std::string message;
  ExitCode code;

  /// Prints the message followed by `details`, and returns the code.
  [[nodiscard]] ExitCode report(const std::string& details = "") const {
    return announce({code, message + details});
  }
};

struct SteppingOptions {
  explicit SteppingOptions(const Arguments& arguments);

  SimulationOptions simulation;
  std::optional<double> time_limit;
  bool shows_progress;
  WarningHandler on_warning;
  Stopwatch since_start;  ///< the time limit includes loading

  /// Whether a signal has arrived or the time has run out.
  [[nodiscard]] bool is_stopped() const;
  /// The stop for a signal, or else for the time limit.
  [[nodiscard]] Stop stop(bool is_interrupt) const;
  /// For work that has nothing to save, such as drawing. From now on, Ctrl-C exits immediately. The
  /// time limit throws `Failure` ("ran out while `activity`"), but gives the work at least a
  /// second.
  [[nodiscard]] Control limit_for(const std::string& activity) const;
};

/// Calls `work`, and returns a stop if it ran out of memory or lost its GPU.
std::optional<Stop> stop_for_memory(const std::function<void()>& work);

/// Stops a library call on Ctrl-C or at the time limit. After a second it also shows a progress
/// bar, if standard error is a terminal.
class Watch {
 public:
  explicit Watch(const SteppingOptions& options, std::string_view unit = "generations");
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { clear_progress(); }

  [[nodiscard]] Control control() {
    return {source_.get_token(), [this](const Progress& progress) { update(progress); },
            options_.on_warning};
  }
  /// Returns `work()`, which has no partial result. A stop throws `Failure`, ending in `details`.
  auto complete(const auto& work, const std::string& details) try {
    auto result = work();
    clear_progress();
    return result;
  } catch (const Error&) {
    if (!stop_) throw;
    throw Failure{stop_->code, stop_->message + details};
  }

  void update(const Progress& progress);
  [[nodiscard]] const std::optional<Stop>& stop() const { return stop_; }
  void clear_progress();
  /// Shows this text instead of a bar, for work that has no total.
  void describe_with(std::function<std::string()> describe) { describe_ = std::move(describe); }

 private:
  void draw_progress(const Progress& progress);

  SteppingOptions options_;
  std::string_view unit_;
  std::function<std::string()> describe_;
  Stopwatch stopwatch_;
  double next_drawing_ = 1;
  std::size_t drawn_ = 0;  // characters
  std::stop_source source_;
  std::optional<Stop> stop_;
};

}  // namespace lifelab::cli
