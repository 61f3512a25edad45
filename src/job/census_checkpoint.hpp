#pragma once

#include <filesystem>

#include "analysis/census/soup_counter.hpp"
#include "job/save_schedule.hpp"

namespace lifelab {

/// A text file with the tally of the first so many soups of a family.
class CensusCheckpoint {
 public:
  /// Throws `FileError` if `path` cannot be written.
  CensusCheckpoint(std::filesystem::path path, const SoupFamily& family, WarningHandler on_warning);

  /// The tally in the file, or an empty one if there is none yet. Throws `Error`, and leaves the
  /// file alone, unless it holds a whole tally of this family with at most `soups` soups.
  Tally resume(std::uint64_t soups);

  [[nodiscard]] bool is_due() const { return schedule_.is_due(); }
  /// There must be no contenders left.
  void save(const Tally& tally);
  [[nodiscard]] const std::optional<std::string>& failure() const { return schedule_.failure(); }

 private:
  std::filesystem::path path_;
  std::string heading_;
  SaveSchedule schedule_;
};

}  // namespace lifelab
