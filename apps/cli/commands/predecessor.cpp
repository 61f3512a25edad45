#include <lifelab/predecessor.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/output.hpp"
#include "common/output/report.hpp"
#include "support/big_math.hpp"

namespace lifelab::cli {
namespace {

std::string search_verdict(const PredecessorReport& search, const World& world) {
  const std::string back =
      fmt::format("{} generation{} back", search.generations, search.generations == 1 ? "" : "s");
  if (search.stopped) return fmt::format("Not known whether there is a predecessor {}\n", back);
  if (search.found)
    return fmt::format("Found a predecessor {}, of population {}\n", back,
                       search.found->population());
  if (!search.margin)
    return fmt::format("No predecessor {} on {}\n", back, world.grid().to_string());
  return fmt::format("No predecessor {} within a margin of {}\n", back, *search.margin);
}

ExitCode execute_predecessor(const Arguments& arguments) {
  const SteppingOptions options{arguments};
  const Start start = parse_start(arguments);
  const auto margin = arguments.get("--margin", parse_small_count);
  PredecessorReport search{.generations = arguments.get("-g", parse_count).value_or(1),
                           .seed = seed_of(start)};
  const bool wants_json = arguments.has("--json");
  std::optional<Output> output;
  if (arguments.has("-o") || !wants_json)
    output.emplace(arguments.text("-o").value_or("-"), arguments);
  const World world = load_start(start, options);
  if (!wants_json) note_drawn_seed(start, arguments);

  Watch watch{options};
  try {
    search.found = predecessor(world, search.generations, {margin}, watch.control());
  } catch (const StoppedError&) {
    search.stopped = watch.stop()->reason;
  }
  watch.clear_progress();
  search.margin =
      margin ? std::optional<BigInt>{*margin} : default_margin(world.grid(), search.generations);

  if (search.found && output) output->write(*search.found, options);
  const bool is_aside = output && output->is_standard_output() && (search.found || wants_json);
  flush_output();
  (is_aside ? print_error : print)(wants_json ? to_json(search) : search_verdict(search, world));
  return search.stopped ? watch.stop()->report() : done;
}

}  // namespace

Command predecessor_command() {
  const Options own{
      {"-g,--generations", "N", "How many generations to go back (default 1)"},
      {"--margin", "M",
       "How far outside the pattern's bounds to look (default: N + 2, or all of a finite grid)"},
      {"-o,--output", "FILE", "Where to write the predecessor (default: standard output)"},
      format_option(),
      {"--time-limit", "SECONDS", "Give up after this time"},
  };
  return {.name = "predecessor",
          .summary = "Find a pattern that becomes this one, or prove that there is none",
          .options = own + input_options() + console_options(),
          .examples =
              "  lifelab predecessor pulsar\n"
              "  lifelab predecessor lwss -g 2 --margin 1 -o grandparent.rle",
          .execute = execute_predecessor};
}

}  // namespace lifelab::cli
