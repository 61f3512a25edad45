
#include <fmt/core.h>

#include "cli/commands/commands.hpp"
#include "common/output/findings.hpp"
#include "common/output/output.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

std::vector<double> parse_densities(std::string_view text) {
  std::vector<double> densities;
  for (const std::string_view one : split(text, ',')) densities.push_back(parse_density(trim(one)));
  return densities;
}

Experiment parse_experiment(Arguments arguments) {
  if (!arguments.has("--random")) throw UsageError("--trials needs --random");
  arguments.forbid({"--every", "--to", "--checkpoint"}, "cannot be used with --trials");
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
  return stop ? stop->report(fmt::format("; stopped after {} trials", trials.size())) : done;
}

}  // namespace lifelab::cli
