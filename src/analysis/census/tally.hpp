// A census in progress: the summed results of some soups, independent of their order.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <lifelab/census.hpp>

namespace lifelab {

struct Tally {
  static constexpr std::size_t most_samples = 5;
  static constexpr std::size_t most_longest = 10;

  struct Count {
    std::uint64_t objects = 0;
    std::vector<std::uint64_t> samples{};
  };

  std::uint64_t soups = 0;
  std::map<std::string, Count> counts{};
  std::vector<Census::Lifespan> longest{};
  /// Soups that may be among the longest-lived, each with a generation at which it was stable.
  std::vector<Census::Lifespan> contenders{};
  std::vector<std::uint64_t> growing{};
  std::vector<std::uint64_t> unsettled{};
  std::map<std::string, std::vector<std::uint64_t>> growth{};

  void add(const Tally& other);
  void add_lifespan(const Census::Lifespan& soup);
  /// Merges the codes that are one object under a hexagonal rule. A checkpoint of release 0.1
  /// counts them separately.
  void merge_hexagonal_duplicates(const Rule& rule);
  /// The lifespan below which a soup cannot be among the longest-lived.
  [[nodiscard]] std::int64_t lifespan_to_match() const;

  /// Fills in a census that already identifies its soups. There must be no contenders left. It
  /// copies the periods of the objects that `census` already has, since finding those means running
  /// them.
  [[nodiscard]] Census to_census(Census census) const;
  static Tally from_census(const Census& census);

  /// A line-based text form, for checkpoints and messages.
  [[nodiscard]] std::string to_text() const;
  /// Throws `Error`.
  static Tally from_text(std::string_view text);
};

}  // namespace lifelab
