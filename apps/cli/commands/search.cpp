#include "cli/commands/commands.hpp"
#include "common/options/input.hpp"
#include "common/search_request.hpp"

namespace lifelab::cli {
namespace {

Search search_for(const SearchRequest& request) {
  if (const auto* query = std::get_if<SpaceshipQuery>(&request.query))
    return search_spaceship(*query, request.options);
  if (const auto* query = std::get_if<OscillatorQuery>(&request.query))
    return search_oscillator(*query, request.options);
  if (const auto* query = std::get_if<CompletionQuery>(&request.query)) {
    const World fragment = load_start(parse_start(request.arguments), request.limits);
    return complete(fragment, *query, request.options);
  }
  return search_still_life(std::get<std::int64_t>(request.query), request.options);
}

}  // namespace

ExitCode execute_search(const Arguments& arguments) {
  const SearchRequest request{arguments};
  Search search = search_for(request);
  return follow_search(search, request);
}

}  // namespace lifelab::cli
