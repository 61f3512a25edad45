#include "cli/commands/trials.hpp"

#include <fmt/core.h>

#include "common/options/input.hpp"
#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "common/output/findings.hpp"
#include "common/output/table_output.hpp"
#include "common/watch.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

std::vector<double> parse_densities(std::string_view text) {
  std::vector<double> densities;
  for (const std::string_view one : split(text, ',')) densities.push_back(parse_density(trim(one)));
  return densities;
}

Experiment parse_experiment(Arguments arguments) {
  if (!arguments.has("--random")) throw UsageError("--trials goes with --random");
  for (const char* flag : {"--every", "--to", "--checkpoint"}) {
    if (arguments.has(flag)) throw UsageError(fmt::format("{} cannot go with --trials", flag));
  }
  const auto densities = arguments.get("--density", parse_densities);
  arguments.rename("--density", "densities");
  const Start start = parse_start(arguments);
  const auto& fill = std::get<RandomFill>(start.pattern);
  return {.width = fill.width,
          .height = fill.height,
          .rule = start.rule.value_or(Rule{}),
          .grid = grid_for(start.grid.value_or(Grid{}), fill.width, fill.height),
          .densities = densities.value_or(Experiment{}.densities),
          .trials = static_cast<std::uint64_t>(*arguments.get("--trials", parse_small_count)),
          .seed = fill.seed,
          .limit = arguments.get("-g", parse_count).value_or(default_limit)};
}

}  // namespace

ExitCode execute_trials(const Arguments& arguments) {
  const Experiment experiment = parse_experiment(arguments);
  const SteppingOptions options{arguments};
  const TableOutput output{arguments};
  Watch watch{options, "trials"};
  const auto trials = run_trials(experiment, options.simulation, watch.control());
  watch.clear_progress();
  const bool is_whole = trials.size() == experiment.trials * experiment.densities.size();
  const auto stop = is_whole ? std::nullopt : watch.stop();
  if (output.is_file())
    output.write(output.is_json() ? trials_json(trials, stop) : trials_csv(trials));
  if (arguments.has("--json")) {
    print(trials_json(trials, stop));
  } else {
    print(output.is_file() ? trials_table(trials) : trials_csv(trials));
  }
  if (!stop) return done;
  flush_output();
  return announce(
      {stop->code, fmt::format("{}; stopped after {} trials", stop->message, trials.size())});
}

}  // namespace lifelab::cli
