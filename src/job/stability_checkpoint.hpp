#pragma once

#include <vector>

#include "job/checkpoint.hpp"

namespace lifelab {

/// Stability is detected some time after it begins. The first stable generation is then found by
/// searching from an earlier one, which can take as long as the run did. This class saves that
/// search in a second checkpoint, FILE.unstable, which holds the latest generation known to be
/// unstable. The file only saves time, so an unusable one is ignored.
class StabilityCheckpoint {
 public:
  StabilityCheckpoint(const Checkpoint& run, World start, WarningHandler on_warning,
                      std::uint64_t memory);

  /// The generations of the run that are known, in order: the start, the one in the file, and
  /// `latest`, which is in the run's own checkpoint.
  std::vector<World> known_until(const World& latest);

  /// Serves as the `AnalysisContext::StepLimit`. Its steps start short and double, so that a stop
  /// loses at most half of the time that was spent.
  BigInt next_step(const World& unstable);

  /// Call after a stop. Returns whether the file has advanced.
  bool save();
  /// Call when the search is over.
  void remove();

 private:
  std::filesystem::path path_;
  World start_;
  std::uint64_t memory_;
  WarningHandler on_warning_;
  SaveSchedule schedule_;
  std::optional<Checkpoint> file_;
  std::optional<World> unstable_;
  BigInt step_ = 16;
};

}  // namespace lifelab
