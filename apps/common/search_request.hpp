// The parts of `search` that lifelab and lifelab-mpi share: reading the options, and running a
// search while printing what it finds.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>

#include <lifelab/search.hpp>

#include "common/output/output.hpp"
#include "common/watch.hpp"

namespace lifelab::cli {

Command search_command(Execute execute);

/// The options, checked before any work is done.
struct SearchRequest {
  explicit SearchRequest(const Arguments& given, bool writes = true);

  const Arguments& arguments;
  /// A number is the cells of a still life.
  std::variant<SpaceshipQuery, OscillatorQuery, std::int64_t, CompletionQuery> query;
  SteppingOptions limits;
  SearchOptions options;
  std::optional<Output> output;
};

/// Runs the search, prints its finds and its verdict, and writes `-o`.
ExitCode follow_search(Search& search, const SearchRequest& request);

/// Each find is converted as it comes, while the other threads still work.
std::string search_find_json(const World& find);
/// One line.
std::string search_json(const SearchStatus& status, std::span<const std::string> finds,
                        const std::optional<Stop>& stop);

}  // namespace lifelab::cli
