#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include <lifelab/file.hpp>
#include <lifelab/search.hpp>

#include "engine/driver.hpp"
#include "interactive/web/commands.hpp"
#include "interactive/web/thumbnail.hpp"
#include "search/tree_search.hpp"
#include "support/stopwatch.hpp"
#include "world/access.hpp"

namespace lifelab::interactive {
namespace {

/// Making a search can take a while, so its task does that.
using SearchMaker = std::function<Search(const SearchOptions&)>;

/// The public functions would add checkpoints, and the site cannot link code that opens files.
template <typename Query>
SearchMaker maker_for(const Query& query) {
  return [query](const SearchOptions& options) {
    return Search{std::make_unique<TreeSearch>(plan_search(query, options), options)};
  };
}

SearchMaker requested_search(Context& context) {
  const Request& request = context.request;
  // The library has the real limits, and explains them.
  const auto number = [&](const std::string& name) { return request.integer(name, 0, 1'000'000); };
  const std::string& kind = request.text("kind");
  if (kind == "still-life") return maker_for(std::int64_t{number("cells")});
  if (kind == "oscillator")
    return maker_for(OscillatorQuery{number("period"), number("width"), number("height")});
  if (kind == "spaceship") {
    SpaceshipQuery query = SpaceshipQuery::at_speed(request.text("speed"));
    if (request.has("width")) query.width = number("width");
    if (request.has("symmetry")) query.symmetry = ship_symmetry_named(request.text("symmetry"));
    return maker_for(query);
  }
  if (kind != "completion") throw Error("there is no such kind of search");
  if (!context.editor.selection()) throw Error("select the fragment to complete");
  const CompletionQuery query{number("period"), number("margin")};
  context.editor.player().pause();
  const World fragment = context.editor.selected();
  context.reply.generation = fragment.generation();
  context.reply.run = context.editor.player().playback().run;
  return [=](const SearchOptions& options) { return complete(fragment, query, options); };
}

nlohmann::json found_json(const World& find) {
  const Window bounds = *find.bounds();
  return {{"name", find.info().name},
          {"apgcode", find.info().comments.at(0)},
          {"population", find.population().to_string()},
          {"x", bounds.x.to_string()},
          {"y", bounds.y.to_string()},
          {"rle", to_text(find)},
          {"cells", thumbnail_cells(find)}};
}

void run_and_report(Search search, bool wants_all, const Reply& reply,
                    const std::stop_token& stop) {
  constexpr std::uint64_t most_listed = 200;
  constexpr double seconds_between_reports = 0.1;
  const SearchStatus& status = search.status();
  auto finds = nlohmann::json::array();
  World partial;
  Stopwatch since_report;
  const auto report = [&] {
    const bool is_longer = std::exchange(partial, status.partial) != status.partial;
    reply.report(
        nlohmann::json{{"space", status.space},
                       {"earlierSpaces", status.earlier_spaces.size()},
                       {"count", status.count},
                       {"isFinished", status.is_finished},
                       {"tasksDone", status.tasks_done},
                       {"tasksLeft", status.tasks_left},
                       {"partial", is_longer ? thumbnail_cells(partial) : nlohmann::json{}},
                       {"finds", std::exchange(finds, nlohmann::json::array())}}
            .dump());
    since_report = {};
  };
  const auto on_find = [&](const World& find) {
    if (!wants_all || status.count <= most_listed) finds.push_back(found_json(find));
  };
  const auto on_progress = [&](const Progress& /*progress*/) {
    if (since_report.seconds() >= seconds_between_reports) report();
  };
  report();
  try {
    search.run(on_find, {stop, on_progress});
  } catch (const Error&) {
    report();
    throw;
  }
  report();
}

}  // namespace

BackgroundTask search_for_patterns(Context& context) {
  const World blank = World{}.with_rule(context.editor.world().rule());
  const SimulationOptions limits = resolved(context.editor.options());
  const SearchOptions options{.rule = with_two_states(blank, "a search").rule(),
                              .all = context.request.flag("all"),
                              .smallest = context.request.flag("smallest"),
                              .memory = limits.memory / 2,
                              .threads = std::max(limits.threads / 2, 1U)};
  return [options, make = requested_search(context)](Reply& reply, const std::stop_token& stop) {
    run_and_report(make(options), options.all, reply, stop);
  };
}

void add_completion(Context& context) {
  const Request& request = context.request;
  const Playback now = context.editor.player().playback();
  if (request.big("run") != now.run || request.big("generation") != now.world.generation())
    throw Error("the world has changed, so the completion was not added; click it to open it");
  const World find = from_text(request.payload());
  const Window bounds = find.bounds().value_or(Window{});
  context.editor.add(find.moved(request.big("x") - bounds.x, request.big("y") - bounds.y));
}

}  // namespace lifelab::interactive
