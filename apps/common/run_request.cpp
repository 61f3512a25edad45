#include "common/run_request.hpp"

#include <lifelab/rule_and_grid.hpp>

#include "common/options/input.hpp"
#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "job/save_schedule.hpp"
#include "support/big_math.hpp"

namespace lifelab::cli {
namespace {

/// Prints why and where the run stopped, and how to resume it.
ExitCode explain(const Ending& ending, const RunRequest& request) {
  std::string line = fmt::format("; stopped at generation {}", ending.report.generation);
  if (ending.checkpoint_failure) line += "; " + *ending.checkpoint_failure;
  if (request.checkpoint && !ending.checkpoint_failure) {
    line += ending.is_stuck && ending.stop->reason == "time"
                ? "; it made no progress past its checkpoint, so give it a longer --time-limit"
                : "; the same command resumes from its checkpoint";
  } else if (request.output && !request.output->is_standard_output()) {
    const std::string file = printable(request.output->path());
    const std::string flags =
        fmt::format("-g {}{}", ending.remaining, request.seeks_stability ? " --until-stable" : "");
    line +=
        keeps_everything(request.output->format())
            ? fmt::format("; run {} with {} to continue", file, flags)
            : fmt::format("; {} has its cells, but that format does not keep the generation", file);
  }
  return ending.stop->report(line);
}

}  // namespace

RunRequest::RunRequest(const Arguments& given)
    : arguments(given),
      start(parse_start(given)),
      generations(given.get("-g", parse_count)),
      seeks_stability(!generations || given.has("--until-stable")),
      every(given.get("--every", parse_positive_count)),
      options(given) {
  if (every && given.has("--json"))
    throw UsageError("--every prints CSV, so it cannot be used with --json");
  if (const auto path = given.text("-o")) output.emplace(*path, given);
  if (!output && given.has("--to")) throw UsageError("--to needs -o; '-o -' is standard output");
  if (every && output && output->is_standard_output()) {
    throw UsageError("--every and '-o -' both write to standard output; give -o a file");
  }
  if (!given.has("--checkpoint")) return;
  if (given.has("--random") && !given.has("--seed")) {
    throw UsageError("--checkpoint with --random needs --seed, or the run could not be resumed");
  }
  check_checkpoint_is_apart(given);
  check_checkpoint_path(checkpoint.emplace(*given.text("--checkpoint")));
}

ExitCode conclude(const Ending& ending, const RunRequest& request, const World& setting) {
  const bool wants_json = request.arguments.has("--json");
  if (request.has_summary() || wants_json) {
    Report report = ending.report;
    report.rule = rule_with_suffix(setting);
    report.background_is_live = setting.with_generation(report.generation).background_is_live();
    report.seed = seed_of(request.start);
    if (ending.stop) report.stopped = ending.stop->reason;
    (request.has_summary() ? print : print_error)(wants_json ? to_json(report) : summary(report));
  }
  if (ending.stop) return explain(ending, request);
  if (!ending.checkpoint_failure) return done;
  return announce(
      {failed, "the run is complete, but its checkpoint is not: " + *ending.checkpoint_failure});
}

void note_resumed(const RunRequest& request, const BigInt& generation) {
  messages(request.arguments,
           "note")(fmt::format("resuming from the checkpoint at generation {}", generation));
}

}  // namespace lifelab::cli
