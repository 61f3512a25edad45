#include "cli/commands/commands.hpp"
#include "common/options/input.hpp"
#include "common/search_request.hpp"

namespace lifelab::cli {
namespace {

World load_fragment(const SearchRequest& request) {
  Start start = parse_start(request.arguments);
  // A two-state rule would drop the marks of the dead cells. With B0 there is no Super form.
  if (start.rule && start.rule->states() == 2 && start.rule->range() == 1) {
    std::bitset<512> table;
    for (unsigned block = 0; block < 512; ++block) table[block] = start.rule->next_state(block);
    const bool has_file = start.rule->to_text() != start.rule->to_string();
    const Rule spelled = has_file ? Rule::from_table(table) : *start.rule;
    if (!table[0]) start.rule = Rule{spelled.to_string() + "Super"};
  }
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
