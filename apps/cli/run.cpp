#include <lifelab/stability.hpp>

#include "abandonable.hpp"
#include "analysis/settling.hpp"
#include "console.hpp"
#include "input.hpp"
#include "job/search_checkpoint.hpp"
#include "run_order.hpp"
#include "series.hpp"
#include "support/big_math.hpp"
#include "trials.hpp"
#include "watch.hpp"

namespace lifelab::cli {
namespace {

/// Work that would be missed is kept as macrocell, which can hold any world, when the output fails:
/// beside the output, or else in the current folder.
void write_or_rescue(const RunOrder& order, const World& world, const Ending& ending) {
  if (!order.output) return;
  const Output& output = *order.output;
  try {
    output.write(world, order.options);
  } catch (const std::exception&) {
    const bool is_worth_keeping = ending.stop || ending.report.run->step_seconds > 5;
    if (!is_worth_keeping || output.is_standard_output()) throw;
    const std::string cause = current_failure().message;
    const std::filesystem::path beside = output.path() + ".mc";
    for (const std::filesystem::path& rescue : {beside, beside.filename()}) {
      if (std::error_code ignored; std::filesystem::exists(rescue, ignored)) continue;
      try {
        Output{rescue.string(), {}}.write(world, order.options);
      } catch (const Error&) {
        continue;
      }
      throw Error(fmt::format("{}; generation {} is in {} instead", cause, world.generation(),
                              printable(rescue.string())));
    }
    throw;
  }
}

ExitCode run_exactly(World world, const BigInt& generations, RunOrder& order,
                     const Stopwatch& loading) {
  Checkpoint* const checkpoint = order.checkpoint ? &*order.checkpoint : nullptr;
  World last = world.cropped({});  // until there is a use for its cells
  std::optional<Stepping> stepping{std::in_place, std::move(world), generations, order.options,
                                   checkpoint};
  const Simulation& simulation = stepping->simulation();
  const double load_seconds = loading.seconds();
  if (stepping->made() != 0) note_resumed(order, simulation.generation());
  std::exception_ptr lost_rows;
  try {
    if (order.every) {
      print_series(*stepping, *order.every, [&] { return report_on(simulation); });
    } else {
      stepping->advance(stepping->remaining());
    }
  } catch (const FileError&) {
    // The disk is full or the terminal has gone, but the world may still be saved.
    lost_rows = std::current_exception();
    if (checkpoint != nullptr) checkpoint->save(simulation.world());
  }
  stepping->clear_progress();
  Ending ending{report_on(simulation), stepping->stop(), stepping->remaining()};
  ending.report.run = {simulation.engine(), load_seconds, stepping->seconds(), {}};
  if (checkpoint != nullptr) {
    ending.checkpoint_failure = checkpoint->failure();
    ending.is_stuck = !checkpoint->has_moved();
  }
  if (order.output) last = simulation.world();
  stepping.reset();  // the writer may need the engine's memory
  write_or_rescue(order, last, ending);
  if (lost_rows) std::rethrow_exception(lost_rows);
  return conclude(ending, order, last);
}

std::pair<World, Ending> find_stable(const World& start, RunOrder& order,
                                     const Stopwatch& loading) {
  Settling::Plan plan{.limit = order.generations.value_or(default_limit), .outlasts_growth = true};
  const BigInt last = start.generation() + plan.limit;
  std::vector<World> known{start};
  auto& checkpoint = order.checkpoint;
  std::optional<SearchCheckpoint> search;
  if (checkpoint) {
    search.emplace(*checkpoint, start, messages(order.arguments), order.options.simulation.memory);
    known = search->known_until(checkpoint->resume(start, last));
    if (known.size() > 1) note_resumed(order, known.back().generation());
    plan.is_save_due = [&] { return checkpoint->is_due(); };
    plan.save = [&](const World& world) { checkpoint->save(world); };
  }
  const double load_seconds = loading.seconds();
  Watch watch{order.options};
  Lookout lookout{order.options.simulation, watch.token(), watch.on_progress()};
  if (search) lookout.set_pacer([&](const World& unstable) { return search->next_step(unstable); });
  Settling settling{std::move(known), plan, std::move(lookout)};
  const auto lack_of_memory = stop_for_memory([&] { settling.search(); });
  watch.clear_progress();
  const World world = settling.world();
  Ending ending{report_on(world), lack_of_memory ? lack_of_memory : watch.stop(),
                last - world.generation()};
  if (settling.is_stable()) ending.stop.reset();
  if (checkpoint) {
    checkpoint->save(world);
    ending.checkpoint_failure = checkpoint->failure();
    if (ending.stop) {
      ending.is_stuck = !search->save() && !checkpoint->has_moved();
    } else {
      search->remove();
    }
  }
  ending.report.run = {settling.engine(),    load_seconds,     loading.seconds() - load_seconds, {},
                       settling.is_stable(), settling.period()};
  return {world, ending};
}

ExitCode execute_run(const Arguments& arguments) {
  if (arguments.has("--trials")) return execute_trials(arguments);
  RunOrder order{arguments};
  const Stopwatch loading;
  World world = load_start(order.start, order.options, arguments);
  if (!order.has_summary() && !arguments.has("--json")) note_drawn_seed(order.start, arguments);
  if (!order.seeks_stability)
    return run_exactly(std::move(world), *order.generations, order, loading);

  const auto [last, ending] = find_stable(world, order, loading);
  if (!order.has_summary() && !ending.stop && !ending.report.run->period) {
    messages(arguments, "note")(
        fmt::format("not known to be stable at generation {}", ending.report.generation));
  }
  if (!order.every || ending.stop) {
    write_or_rescue(order, last, ending);
    return conclude(ending, order, world);
  }
  // The rows must end where stability begins, and that is known only now.
  order.checkpoint.reset();
  return run_exactly(world, ending.report.generation - world.generation(), order, loading);
}

}  // namespace

Command run_command() {
  const Options own{
      {"-g,--generations", "N", "How many generations to advance: 1000, 1_000, 1e6, 2^64"},
      {"--until-stable", "",
       fmt::format("Stop at the first stable generation; the default without -g, which is then {}",
                   default_limit)},
      {"--every", "K", "Print population and bounds as CSV every K generations"},
      {"--trials", "N",
       "Run N --random starts for each of --density 0.1,0.2,... until stable, as CSV"},
      {"-o,--output", "FILE", "Write the last generation, also after Ctrl-C; - is standard output"},
      format_option(),
      {"--checkpoint", "FILE", "Save the run here as it goes, and go on from here if it exists"},
  };
  return {
      .name = "run",
      .summary = "Advance a pattern and report its population and bounds",
      .options = own + input_options() + engine_options() + console_options(),
      .examples =
          "  lifelab run acorn\n"
          "  lifelab run 'bo$2bo$3o!' -g 1e30 --json\n"
          "  lifelab run r-pentomino -g 1200 --every 100\n"
          "  lifelab run --random 512x512 --seed 1 --grid torus -g 1000 -o ash.rle\n"
          "  lifelab run --random 64x64 --grid torus --trials 10 --density 0.2,0.5 -o trials.csv\n"
          "  lifelab run puffer-train -g 2^40 --checkpoint train.part -o train.mc.gz",
      .execute = execute_run};
}

}  // namespace lifelab::cli
