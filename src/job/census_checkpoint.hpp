#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/census/soup_counter.hpp"
#include "job/sealed_file.hpp"

namespace lifelab {

/// What a rule file defines: `MAP…` if it has two states, or else its text. Empty for other rules.
/// A stored census includes it, because a rule file can change and keep its name.
std::string rule_file_table(const Rule& rule);

/// A text file with the tally of consecutive soups of one family.
struct CensusCheckpoint {
  static constexpr SealedFile file{"census", "1\n"};

  /// Identifies the soups.
  struct Heading {
    std::string seed{};
    std::string symmetry = "C1";
    std::string size = SoupSize{}.to_string();
    std::string first = "0";
    std::string rule{};  ///< for a rule file: its name, a space and its escaped table
    std::string limit{};

    static Heading of(const SoupFamily& family, std::uint64_t first);
    /// The rule's name and its `rule_file_table`.
    [[nodiscard]] std::pair<std::string, std::string> rule_parts() const;
  };

  Heading heading{};
  Tally tally{};

  /// Parses the body of a `file`. Throws `Error`.
  static CensusCheckpoint parse(std::string_view body);
  /// The tally in the file, or an empty one if there is no file yet. Throws `Error` unless the file
  /// is intact, has this heading and holds at most `soups` soups.
  static Tally resume(const std::filesystem::path& path, const Heading& heading,
                      std::uint64_t soups);
  /// The tally must have no contenders left.
  static void save(const std::filesystem::path& path, const Heading& heading, const Tally& tally);
};

}  // namespace lifelab
