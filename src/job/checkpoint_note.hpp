#pragma once

#include <filesystem>
#include <span>
#include <string>

#include <lifelab/world.hpp>

#include "support/bits.hpp"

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

/// The same for equal cells, whatever file they came from. On a finite grid of any size that can be
/// saved as a bitmap, it is the sum of `row_digest` over the rows, which can be worked out in
/// parts.
Word cells_digest(const World& world);
/// `y` counts from the top of the grid, and `row` from its left.
Word row_digest(std::uint64_t y, std::span<const Word> row);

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
