#pragma once

#include <filesystem>
#include <string>

#include <lifelab/world.hpp>

#include "world/digest.hpp"

namespace lifelab {

/// What a checkpoint's note needs to know of a generation. It leaves out the cells, because under
/// MPI no one machine has them all.
struct WorldSummary {
  World setting;  ///< with the rule, grid, generation and info
  BigInt population;
  std::optional<Window> bounds;
  Word digest = 0;  ///< as `cells_digest` gives it

  static WorldSummary of(const World& world) {
    return {world.cropped({}), world.population(), world.bounds(), cells_digest(world)};
  }
};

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
