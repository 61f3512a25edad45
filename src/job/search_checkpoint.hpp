#pragma once

#include <vector>

#include "job/checkpoint.hpp"

namespace lifelab {

/// A run is seen to be stable only some time after it has become so. The first stable generation
/// is then sought from an earlier one, which can take as long as the run did. This keeps that
/// search in a second checkpoint beside the run's, FILE.unstable, with the latest generation that
/// is known not to be stable. The file only saves time, so one that is of no use is passed over.
class SearchCheckpoint {
 public:
  SearchCheckpoint(const Checkpoint& run, World start, WarningHandler on_warning,
                   std::uint64_t memory);

  /// The generations of the run that are known, in order: the start, the one in the file, and
  /// `latest`, which is in the run's own checkpoint.
  std::vector<World> known_until(const World& latest);

  /// Serves as the `AnalysisContext::StepLimit`. Its steps start short and double, so that a stop
  /// loses at most half of the time that was spent.
  BigInt next_step(const World& unstable);

  /// After a stop. Says whether the search has got further than the file had.
  bool save();
  /// Once the search is over.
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
