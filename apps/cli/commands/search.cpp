#include "cli/commands/commands.hpp"
#include "common/search_request.hpp"

namespace lifelab::cli {
namespace {

Search search_for(const SearchRequest& request) {
  if (const auto* query = std::get_if<SpaceshipQuery>(&request.query))
    return search_spaceship(*query, request.options);
  if (const auto* query = std::get_if<OscillatorQuery>(&request.query))
    return search_oscillator(*query, request.options);
  return search_still_life(std::get<std::int64_t>(request.query), request.options);
}

}  // namespace

ExitCode execute_search(const Arguments& arguments) {
  const SearchRequest request{arguments};
  Search search = search_for(request);
  return follow_search(search, request);
}

}  // namespace lifelab::cli
