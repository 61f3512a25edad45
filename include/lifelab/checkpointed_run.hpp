#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include <lifelab/simulation.hpp>

namespace lifelab {

struct CheckpointedRunOptions {
  /// The checkpoint file. If it is empty, nothing is saved. A failed save is a warning, or an
  /// exception if the `Control` has no warning handler.
  std::filesystem::path checkpoint{};
  /// Whether `finish` ends at the first stable generation, as `run_until_stable` does.
  bool until_stable = false;
  SimulationOptions simulation{};
};

/// A run that can resume in a new process. It saves its world periodically, when stopped, on an
/// exception and at the end. Constructing it again with the same start resumes from the checkpoint:
///
///     CheckpointedRun run{builtin("acorn"), 1'000'000, {.checkpoint = "acorn.part"}};
///     run.finish();
///     World last = run.simulation().world();
class CheckpointedRun {
 public:
  /// Throws `Error`, leaving the file unchanged, if the checkpoint is damaged, belongs to another
  /// start or is past the last generation.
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
  /// Runs up to `generations` more, and returns the number actually run.
  BigInt advance(const BigInt& generations, const Control& control = {});
  /// Saves now, even if no save is due.
  void save(const Control& control = {});

  /// The simulation, at the generation that the run has reached.
  [[nodiscard]] const Simulation& simulation() const;
  /// Generations since the start, including those restored from the checkpoint.
  [[nodiscard]] BigInt done() const;
  [[nodiscard]] BigInt remaining() const;
  /// The most recently used engine.
  [[nodiscard]] Engine engine() const;
  /// With `until_stable`, the period once the world is known to be stable.
  [[nodiscard]] std::optional<BigInt> period() const;

  /// The reason why the latest generation was not saved, if it was not.
  [[nodiscard]] std::optional<std::string> checkpoint_failure() const;
  /// Whether this run has saved progress beyond what the checkpoint already held.
  [[nodiscard]] bool has_saved_progress() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lifelab
