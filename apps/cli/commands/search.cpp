#include <utility>

#include "cli/commands/commands.hpp"
#include "common/options/input.hpp"
#include "common/search_request.hpp"

namespace lifelab::cli {
namespace {

Search completion_for(const SearchRequest& request, CompletionQuery query) {
  Start start = parse_start(request.arguments);
  // Reading it under a two-state rule would drop the marks of the dead cells.
  if (start.rule && start.rule->states() == 2)
    query.rule = std::exchange(start.rule, Rule{"LifeSuper"});
  return complete(load_start(start, request.limits), query, request.options);
}

Search search_for(const SearchRequest& request) {
  if (const auto* query = std::get_if<SpaceshipQuery>(&request.query))
    return search_spaceship(*query, request.options);
  if (const auto* query = std::get_if<OscillatorQuery>(&request.query))
    return search_oscillator(*query, request.options);
  if (const auto* query = std::get_if<CompletionQuery>(&request.query))
    return completion_for(request, *query);
  return search_still_life(std::get<std::int64_t>(request.query), request.options);
}

}  // namespace

ExitCode execute_search(const Arguments& arguments) {
  const SearchRequest request{arguments};
  Search search = search_for(request);
  return follow_search(search, request);
}

}  // namespace lifelab::cli
