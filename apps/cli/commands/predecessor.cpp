#include <utility>

#include <lifelab/predecessor.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/output.hpp"
#include "common/output/report.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

std::string search_verdict(const PredecessorReport& search, const World& world) {
  const std::string back = describe_count(search.generations, "generation") + " back";
  const auto& [found, wrong_cells, is_finished, margin] = search.result;
  const std::string space =
      margin ? fmt::format("within a margin of {}", *margin) : "on " + world.grid().to_string();
  if (!found && is_finished) return fmt::format("No predecessor {} {}\n", back, space);
  if (!found) return fmt::format("Not known whether there is a predecessor {}\n", back);
  const char* proof = is_finished ? "there is" : "not known whether there is";
  const char* none = is_finished ? "no" : "a";
  if (wrong_cells != 0) {
    return fmt::format("The closest found {} has {}; {} {} closer one {}\n", back,
                       describe_count(wrong_cells, "wrong cell"), proof, none, space);
  }
  return fmt::format(
      "Found a predecessor {}, of population {}{}\n", back, found->population(),
      search.options.smallest ? fmt::format("; {} {} smaller one {}", proof, none, space) : "");
}

ExitCode execute_predecessor(const Arguments& arguments) {
  SteppingOptions options{arguments};
  const bool wants_closest = arguments.has("--closest");
  if (wants_closest) arguments.forbid({"--smallest"}, "cannot be used with --closest");
  if (wants_closest && !options.time_limit) options.time_limit = 10;
  const Start start = parse_start(arguments);
  const auto given_margin = arguments.get("--margin", parse_small_count);
  PredecessorReport search{.generations = arguments.get("-g", parse_count).value_or(1),
                           .seed = seed_of(start),
                           .options = {given_margin, arguments.has("--smallest"), wants_closest}};
  const ResultOutput output{arguments};
  const World world = load_start(start, options);
  if (!output.wants_json) note_drawn_seed(start, arguments);

  Watch watch{options};
  double note_due = 1;  // a search that ends quickly needs no commentary
  search.options.on_improvement = [&](const PredecessorResult& best) { search.result = best; };
  std::string noted;
  Control control = watch.control();
  control.on_progress = [&](const Progress& progress) {
    watch.update(progress);
    const auto& [found, wrong_cells, is_finished, margin] = search.result;
    if (!found || !(wants_closest || search.options.smallest) ||
        options.since_start.seconds() < note_due)
      return;
    note_due = options.since_start.seconds() + 1;
    const std::string best = wants_closest ? fmt::format("{} wrong cells", wrong_cells)
                                           : fmt::format("population {}", found->population());
    if (std::exchange(noted, best) == best) return;
    watch.clear_progress();
    messages(arguments, "note")("the best so far has " + best);
  };
  search.result = search_predecessor(world, search.generations, search.options, control);
  const auto stop = search.result.is_finished ? std::nullopt : watch.stop();
  if (stop) search.stopped = stop->reason;
  watch.clear_progress();

  output.write(search.result.world,
               output.wants_json ? to_json(search) : search_verdict(search, world), options);
  // The time limit is how a search for the closest normally ends.
  return !stop || (wants_closest && stop->reason == "time") ? done : stop->report();
}

}  // namespace

Command predecessor_command() {
  const Options own{
      {"-g,--generations", "N", "How many generations to go back (default 1)"},
      {"--margin", "M",
       "How far outside the pattern's bounds to look (default: N + 2, or all of a finite grid)"},
      {"--smallest", "", "Give the one with the fewest cells; a stop keeps the best so far"},
      {"--closest", "",
       "Give the pattern that ends up with the fewest wrong cells, by the time limit"},
      {"-o,--output", "FILE", "Where to write the predecessor (default: standard output)"},
      format_option(),
      {"--time-limit", "SECONDS", "Give up after this time (default with --closest: 10)"},
  };
  return {.name = "predecessor",
          .summary = "Find a pattern that becomes this one, or prove that there is none",
          .options = own + input_options() + console_options(),
          .examples =
              "  lifelab predecessor pulsar\n"
              "  lifelab predecessor lwss -g 2 --margin 1 -o grandparent.rle\n"
              "  lifelab predecessor glider --smallest\n"
              "  lifelab predecessor text:Ada -g 5 --closest --time-limit 3",
          .execute = execute_predecessor};
}

}  // namespace lifelab::cli
