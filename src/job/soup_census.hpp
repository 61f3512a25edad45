// What lifelab and lifelab-mpi need for a census, beyond the public header.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lifelab/census.hpp>

namespace lifelab {

struct SoupCensus {
  Census census;
  /// Why the checkpoint lacks the latest soups, if it does.
  std::optional<std::string> checkpoint_failure{};
};

/// The rule that a census under `rule` runs, without annotations. Throws `Error` if it cannot run
/// soups.
Rule census_rule(const Rule& rule);

/// Migrates a census that may be from release 0.1, and fills in the names of its objects.
Census up_to_date(const Census& census);

/// The soups that a census holds, in order. Throws `Error` if its gaps are invalid.
std::vector<Census::Range> counted_ranges(const Census& census);
/// Such as `soups 100 to 199`.
std::string describe_soups(const Census::Range& range);

/// One line, which `load_census` reads. `stopped` is why the census ended early, or empty.
std::string census_json(const Census& census, bool is_of_soups, std::string_view stopped);

/// `census` of soups, with the status of its checkpoint.
SoupCensus count_soups(std::uint64_t soups, std::string_view seed, const CensusOptions& options,
                       const Control& control);

}  // namespace lifelab
