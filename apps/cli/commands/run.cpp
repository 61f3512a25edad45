#include <lifelab/stability.hpp>

#include "cli/commands/commands.hpp"
#include "common/run_request.hpp"
#include "job/checkpoint.hpp"
#include "job/start.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

/// Writes `-o`. If that fails after a long or stopped run, the world is saved as macrocell, which
/// can hold any world: next to the output, or else in the current folder.
void write_or_rescue(const RunRequest& request, const World& world, const Ending& ending) {
  if (!request.output) return;
  const Output& output = *request.output;
  try {
    output.write(world, request.options);
  } catch (const std::exception&) {
    const bool is_worth_keeping = ending.stop || ending.report.run->step_seconds > 5;
    if (!is_worth_keeping || output.is_standard_output()) throw;
    const std::string cause = current_failure().message;
    const std::filesystem::path beside = output.path() + ".mc";
    for (const std::filesystem::path& rescue : {beside, beside.filename()}) {
      if (std::error_code ignored; std::filesystem::exists(rescue, ignored)) continue;
      try {
        Output{rescue.string(), {}}.write(world, request.options);
      } catch (const Error&) {
        continue;
      }
      throw Error(fmt::format("{}; generation {} is in {} instead", cause, world.generation(),
                              printable(rescue.string())));
    }
    throw;
  }
}

/// `world`, or the `former_start` if the checkpoint belongs to that.
World start_of_checkpoint(World world, const RunRequest& request) {
  const auto former = former_start(request.start);
  if (!former || !request.checkpoint || is_missing_or_empty(*request.checkpoint)) return world;
  World other = make_world(*former).with_rule(world.rule());
  try {
    Checkpoint{*request.checkpoint, request.options.simulation.memory}.resume(
        other, request.generations.value_or(default_limit));
    return other;
  } catch (const Error&) {
    return world;
  }
}

CheckpointedRun begin_run(World world, const BigInt& generations, bool until_stable,
                          const RunRequest& request) {
  CheckpointedRun run{std::move(world),
                      generations,
                      {request.checkpoint.value_or(""), until_stable, request.options.simulation}};
  if (run.done() != 0) note_resumed(request, run.simulation().generation());
  return run;
}

Ending ending_of(Stepping& stepping, const Rule& rule, double load_seconds) {
  stepping.clear_progress();
  const CheckpointedRun& run = stepping.run();
  Ending ending{report_on(run.simulation()), stepping.stop(), run.remaining(),
                run.checkpoint_failure(), !run.has_saved_progress()};
  if (rule.states() > 2) ending.report.states = run.simulation().world().populations();
  ending.report.run = {run.engine(), load_seconds, stepping.seconds()};
  return ending;
}

ExitCode run_exactly(World world, const BigInt& generations, const RunRequest& request,
                     const Stopwatch& loading) {
  World last = world.cropped({});  // empty until its cells are needed
  std::optional<Stepping> stepping{
      std::in_place, begin_run(std::move(world), generations, false, request), request.options};
  const Simulation& simulation = stepping->simulation();
  const double load_seconds = loading.seconds();
  std::exception_ptr lost_rows;
  try {
    if (request.every) {
      print_series(*stepping, *request.every, [&] { return report_on(simulation); });
    } else {
      stepping->advance(stepping->remaining());
    }
  } catch (const FileError&) {
    // The disk is full or the terminal has gone, but the world may still be saved.
    lost_rows = std::current_exception();
    stepping->save();
  }
  const Ending ending = ending_of(*stepping, last.rule(), load_seconds);
  if (request.output) last = simulation.world();
  stepping.reset();  // the writer may need the engine's memory
  write_or_rescue(request, last, ending);
  if (lost_rows) std::rethrow_exception(lost_rows);
  return conclude(ending, request, last);
}

std::pair<World, Ending> find_stable(const World& start, const RunRequest& request,
                                     const Stopwatch& loading) {
  Stepping stepping{begin_run(start, request.generations.value_or(default_limit), true, request),
                    request.options};
  const double load_seconds = loading.seconds();
  stepping.finish();
  Ending ending = ending_of(stepping, start.rule(), load_seconds);
  ending.report.period = stepping.run().period();
  ending.report.is_stable = stepping.run().period().has_value();
  return {stepping.simulation().world(), ending};
}

}  // namespace

ExitCode execute_run(const Arguments& arguments) {
  if (arguments.has("--trials")) return execute_trials(arguments);
  RunRequest request{arguments};
  const Stopwatch loading;
  World world = start_of_checkpoint(load_start(request.start, request.options), request);
  if (request.output) check_holds_states(request.output->format(), world.rule());
  if (!request.has_summary() && !arguments.has("--json")) note_drawn_seed(request.start, arguments);
  if (!request.seeks_stability)
    return run_exactly(std::move(world), *request.generations, request, loading);

  const auto [last, ending] = find_stable(world, request, loading);
  if (!request.has_summary() && !ending.stop && !ending.report.period) {
    messages(arguments, "note")(
        fmt::format("not known to be stable at generation {}", ending.report.generation));
  }
  if (!request.every || ending.stop) {
    write_or_rescue(request, last, ending);
    return conclude(ending, request, world);
  }
  // The rows must end where stability begins, and that is known only now.
  request.checkpoint.reset();
  return run_exactly(world, ending.report.generation - world.generation(), request, loading);
}

}  // namespace lifelab::cli
