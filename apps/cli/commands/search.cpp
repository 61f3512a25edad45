#include "cli/commands/commands.hpp"
#include "common/options/input.hpp"
#include "common/search_request.hpp"

namespace lifelab::cli {
namespace {

World load_fragment(const SearchRequest& request) {
  Start start = parse_start(request.arguments);
  // A two-state rule would drop the marks of the dead cells.
  if (start.rule) start.rule = start.rule->annotated("Super").value_or(*start.rule);
  return load_start(start, request.limits);
}

Search search_for(const SearchRequest& request) {
  if (const auto* query = std::get_if<SpaceshipQuery>(&request.query))
    return search_spaceship(*query, request.options);
  if (const auto* query = std::get_if<OscillatorQuery>(&request.query))
    return search_oscillator(*query, request.options);
  if (const auto* query = std::get_if<CompletionQuery>(&request.query))
    return complete(load_fragment(request), *query, request.options);
  return search_still_life(std::get<std::int64_t>(request.query), request.options);
}

}  // namespace

ExitCode execute_search(const Arguments& arguments) {
  const SearchRequest request{arguments};
  Search search = search_for(request);
  return follow_search(search, request);
}

}  // namespace lifelab::cli
