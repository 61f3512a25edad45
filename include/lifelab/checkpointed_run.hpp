#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include <lifelab/simulation.hpp>

namespace lifelab {

struct CheckpointedRunOptions {
  /// The file in which the run is saved. Without one, nothing is saved. A failed save is a warning,
  /// or an exception if the `Control` has no warning handler.
  std::filesystem::path checkpoint{};
  /// Whether `finish` ends at the first stable generation, as `run_until_stable` does.
  bool until_stable = false;
  SimulationOptions simulation{};
};

/// A run that survives its process. It saves its world now and then, at a stop, at an exception and
/// at its end. Made again with the same start, it resumes from there:
///
///     CheckpointedRun run{builtin("acorn"), 1'000'000, {.checkpoint = "acorn.part"}};
///     run.finish();
///     World last = run.simulation().world();
class CheckpointedRun {
 public:
  /// Throws `Error`, and leaves the file alone, if that is damaged, or belongs to another start, or
  /// is past the last generation.
  CheckpointedRun(World start, const BigInt& generations,
                  const CheckpointedRunOptions& options = {});
  CheckpointedRun(CheckpointedRun&& other) noexcept;
  CheckpointedRun& operator=(CheckpointedRun&& other) noexcept;
  CheckpointedRun(const CheckpointedRun&) = delete;
  CheckpointedRun& operator=(const CheckpointedRun&) = delete;
  ~CheckpointedRun();

  /// Runs to the end, or until a stop. Here and in `advance`, progress counts the
  /// generations of the whole run.
  void finish(const Control& control = {});
  /// Runs a part of the way, and returns how many generations that were.
  BigInt advance(const BigInt& generations, const Control& control = {});
  /// Saves now, whether or not that is due.
  void save(const Control& control = {});

  /// Stands at the generation that the run has reached.
  [[nodiscard]] const Simulation& simulation() const;
  /// Generations since the start, with those from the checkpoint.
  [[nodiscard]] BigInt done() const;
  [[nodiscard]] BigInt remaining() const;
  /// The engine that worked last.
  [[nodiscard]] Engine engine() const;
  /// With `until_stable`, the period once the world is known to be stable.
  [[nodiscard]] std::optional<BigInt> period() const;

  /// Why the checkpoint lacks the latest generation, if it does.
  [[nodiscard]] std::optional<std::string> checkpoint_failure() const;
  /// Whether the checkpoint holds more work than this run found in it.
  [[nodiscard]] bool has_saved_progress() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lifelab
