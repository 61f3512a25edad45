#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "analysis/census/soup_counter.hpp"
#include "job/save_schedule.hpp"

namespace lifelab {

/// A rule file can change and keep its name, so a stored census also has its table, as `MAP…`. This
/// is empty for other rules.
std::string rule_file_table(const Rule& rule);

/// A text file with the tally of consecutive soups of one family.
class CensusCheckpoint {
 public:
  /// What every such file starts with.
  static constexpr std::string_view label = "lifelab census checkpoint ";

  /// Which soups the tally is of, as text.
  struct Heading {
    std::string seed{};
    std::string symmetry = "C1";
    std::string first = "0";
    std::string rule{};  ///< for a rule file, its name, a space and its `rule_file_table`
    std::string limit{};
  };
  struct Contents {
    Heading heading;
    Tally tally;
  };

  /// Takes apart the text of a file that starts with the `label`. Throws `Error`.
  static Contents parse(std::string_view text);

  /// Throws `FileError` if `path` cannot be written.
  CensusCheckpoint(std::filesystem::path path, const SoupFamily& family, std::uint64_t first,
                   WarningHandler on_warning);

  /// The tally in the file, or an empty one if there is none yet. Throws `Error`, and leaves the
  /// file alone, unless it holds a whole tally of this family, from this first soup, with at most
  /// `soups` soups.
  Tally resume(std::uint64_t soups);

  [[nodiscard]] bool is_due() const { return schedule_.is_due(); }
  /// There must be no contenders left.
  void save(const Tally& tally);
  [[nodiscard]] const std::optional<std::string>& failure() const { return schedule_.failure(); }

 private:
  std::filesystem::path path_;
  Heading heading_;
  WarningHandler on_warning_;
  SaveSchedule schedule_;
};

}  // namespace lifelab
