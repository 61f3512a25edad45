#pragma once

#include <filesystem>
#include <string>

#include <lifelab/world.hpp>

#include "format/seal.hpp"

namespace lifelab {

/// The last comment of a checkpoint, which names the world that its run started from and shows
/// whether the file was damaged.
class CheckpointNote {
 public:
  explicit CheckpointNote(const WorldSummary& start);

  /// The info to save with this generation.
  [[nodiscard]] Info info_for(const WorldSummary& summary) const;
  /// Throws `Error` unless `saved` is a whole generation of this run, no later than the last.
  void verify(const std::filesystem::path& path, const WorldSummary& saved,
              const BigInt& last_generation) const;

 private:
  std::string origin_;
};

}  // namespace lifelab
