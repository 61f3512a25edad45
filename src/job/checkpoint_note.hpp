#pragma once

#include <filesystem>
#include <string>

#include <lifelab/world.hpp>

#include "world/digest.hpp"

namespace lifelab {

/// Everything about a generation but the cells themselves.
struct Outline {
  World setting;  ///< with the rule, grid, generation and info
  BigInt population;
  std::optional<Window> bounds;

  static Outline of(const World& world) {
    return {world.cropped({}), world.population(), world.bounds()};
  }
};

/// The last comment of a checkpoint, which names the world that its run started from and shows
/// whether the file was cut short.
class CheckpointNote {
 public:
  CheckpointNote(const Outline& start, Word digest);

  /// The info to save with this generation.
  [[nodiscard]] Info info_for(const Outline& outline) const;
  /// Throws `Error` unless `saved` is a whole generation of this run, no later than the last.
  void verify(const std::filesystem::path& path, const Outline& saved,
              const BigInt& last_generation) const;

 private:
  std::string origin_;
};

}  // namespace lifelab
