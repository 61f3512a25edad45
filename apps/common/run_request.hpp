// The parts of `run` that lifelab and lifelab-mpi share: reading the options, and reporting the
// end.
#pragma once

#include <optional>

#include "common/options/input.hpp"
#include "common/output/output.hpp"
#include "common/output/report.hpp"
#include "common/stepping.hpp"

namespace lifelab::cli {

/// The options, checked before any work is done.
struct RunRequest {
  explicit RunRequest(const Arguments& given);

  const Arguments& arguments;
  Start start;
  std::optional<BigInt> generations;
  bool seeks_stability;
  std::optional<BigInt> every;
  SteppingOptions options;
  std::optional<Output> output;
  std::optional<std::filesystem::path> checkpoint;

  [[nodiscard]] bool has_summary() const {
    return !every && !(output && output->is_standard_output());
  }
};

/// How a run ended.
struct Ending {
  Report report;
  std::optional<Stop> stop;
  BigInt remaining;
  /// Why the checkpoint lacks this generation, if it does.
  std::optional<std::string> checkpoint_failure{};
  /// Whether the run saved no progress to its checkpoint.
  bool is_stuck = false;
};

void note_resumed(const RunRequest& request, const BigInt& generation);
/// Prints the summary, and explains a stop or a failed checkpoint. `setting` has the rule and the
/// grid.
ExitCode conclude(const Ending& ending, const RunRequest& request, const World& setting);

}  // namespace lifelab::cli
