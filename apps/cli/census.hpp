// The parts of `lifelab census` that do not depend on who counts the soups.
#pragma once

#include <string>

#include "job/soup_census.hpp"
#include "table_output.hpp"
#include "watch.hpp"

namespace lifelab::cli {

struct SoupOrder {
  std::uint64_t soups;
  std::string seed;
  CensusOptions options;
};

/// Draws a seed if none was given.
SoupOrder parse_soup_order(const Arguments& arguments);

/// Writes `-o`, prints the table or JSON, and explains a stop.
ExitCode present(const SoupCensus& result, bool is_of_soups, const std::optional<Stop>& stop,
                 const TableOutput& output, const Arguments& arguments);

}  // namespace lifelab::cli
