// The parts of `census` that lifelab and lifelab-mpi share: reading the options, merging, and
// printing the result.
#pragma once

#include <string>

#include "common/output/output.hpp"
#include "common/watch.hpp"
#include "job/soup_census.hpp"

namespace lifelab::cli {

inline constexpr std::int64_t default_soups = 10'000;

struct SoupRequest {
  std::uint64_t soups;
  std::string seed;
  CensusOptions options;
};

/// `census_rule`, with its error as a `UsageError`.
Rule checked_census_rule(const Rule& rule);

/// Picks a random seed if none was given.
SoupRequest parse_soup_request(const Arguments& arguments);

/// Executes `census --merge`.
ExitCode merge_censuses(const Arguments& arguments);

/// Writes `-o`, prints the table or JSON, and explains a stop.
ExitCode present(const SoupCensus& result, bool is_of_soups, const std::optional<Stop>& stop,
                 const TableOutput& output, const Arguments& arguments);

/// The exit code of a census or a survey. Explains a stop or a failed checkpoint.
ExitCode report_ending(std::string_view job, std::string_view work_done,
                       const std::optional<Stop>& stop,
                       const std::optional<std::string>& checkpoint_failure,
                       const Arguments& arguments);

}  // namespace lifelab::cli
