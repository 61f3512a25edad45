#pragma once

#include <optional>
#include <string>

#include <lifelab/census.hpp>

namespace lifelab {

struct SoupCensus {
  Census census;
  /// Why the checkpoint lacks the latest soups, if it does.
  std::optional<std::string> checkpoint_failure{};
};

/// `census` of soups, for a front end that says whether its checkpoint can be relied on.
SoupCensus count_soups(std::uint64_t soups, std::string_view seed, const CensusOptions& options,
                       const std::stop_token& stop, const ProgressHandler& on_progress);

}  // namespace lifelab
