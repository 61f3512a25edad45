#include <algorithm>

#include <lifelab/stability.hpp>

#include "analysis/settling.hpp"
#include "console.hpp"
#include "input.hpp"
#include "output.hpp"
#include "report.hpp"
#include "signals.hpp"
#include "support/big_math.hpp"
#include "table_output.hpp"
#include "trials.hpp"
#include "values.hpp"
#include "watch.hpp"
#include "world/rule_and_grid.hpp"

namespace lifelab::cli {
namespace {

/// All that was asked for, checked before any work is done.
struct Order {
  explicit Order(const Arguments& given);

  const Arguments& arguments;
  Start start;
  std::optional<BigInt> generations;
  bool seeks_stability;
  std::optional<BigInt> every;
  SteppingOptions options;
  std::optional<Output> output;
  std::optional<Checkpoint> checkpoint;

  [[nodiscard]] bool has_summary() const {
    return !every && !(output && output->is_standard_output());
  }
};

Order::Order(const Arguments& given)
    : arguments(given),
      start(parse_start(given)),
      generations(given.get("-g", parse_count)),
      seeks_stability(!generations || given.has("--until-stable")),
      every(given.get("--every", parse_positive_count)),
      options(given) {
  if (every && given.has("--json"))
    throw UsageError("--every prints CSV, so it cannot go with --json");
  if (const auto path = given.text("-o")) output.emplace(*path, given);
  if (!output && given.has("--to"))
    throw UsageError("--to goes with -o; '-o -' is standard output");
  if (every && output && output->is_standard_output()) {
    throw UsageError("--every and '-o -' both want standard output; give -o a file");
  }
  if (!given.has("--checkpoint")) return;
  if (given.has("--random") && !given.has("--seed")) {
    throw UsageError(
        "--checkpoint with --random needs --seed, or the run could not be started again");
  }
  check_checkpoint_is_apart(given);
  checkpoint.emplace(*given.text("--checkpoint"));
}

/// Where a run has ended.
struct Ending {
  std::function<World()> world;  ///< made only if it is to be written
  Report report;
  std::optional<Stop> stop;
  BigInt remaining;
};

void print_series(Stepping& stepping, const BigInt& every) {
  print(csv_header);
  print(csv_row(stepping.simulation()));
  Stopwatch since_flush;
  // A run that is resumed between two rows goes on to the next of them.
  while (stepping.advance(std::min(every - stepping.made() % every, stepping.remaining())) > 0) {
    print(csv_row(stepping.simulation()));
    if (since_flush.seconds() < 0.1) continue;
    stepping.clear_progress();
    flush_output();
    since_flush = {};
  }
}

/// One line on why and where the run stopped, and on how to go on.
void explain(const Ending& ending, const Order& order) {
  std::string line = fmt::format("lifelab: {}; stopped at generation {}", ending.stop->message,
                                 ending.report.generation);
  if (order.checkpoint) {
    line += "; the same command goes on from its checkpoint";
  } else if (order.output && !order.output->is_standard_output()) {
    const std::string file = printable(order.output->path());
    const std::string flags =
        fmt::format("-g {}{}", ending.remaining, order.seeks_stability ? " --until-stable" : "");
    line +=
        keeps_everything(order.output->format())
            ? fmt::format("; run {} with {} to go on", file, flags)
            : fmt::format("; {} has its cells, but that format does not keep the generation", file);
  }
  flush_output();
  print_error(line + '\n');
}

/// Macrocell can hold any world, so work that would be missed is kept beside an output that cannot.
void write_or_rescue(const Output& output, const Ending& ending) {
  const bool is_worth_keeping = ending.stop || ending.report.run->step_seconds > 5;
  defer_interrupt(is_worth_keeping);
  const World world = ending.world();
  try {
    output.write(world);
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    const std::string rescue = output.path() + ".mc";
    if (!is_worth_keeping || output.is_standard_output() || std::filesystem::exists(rescue)) throw;
    save(world, rescue);
    throw Error(fmt::format("{}; generation {} is in {} instead", error.what(), world.generation(),
                            printable(rescue)));
  }
}

ExitCode conclude(const Ending& ending, const Order& order, const World& setting) {
  if (order.output) write_or_rescue(*order.output, ending);
  const bool wants_json = order.arguments.has("--json");
  if (order.has_summary() || wants_json) {
    Report report = ending.report;
    report.rule = rule_with_suffix(setting);
    report.background_is_live = setting.with_generation(report.generation).background_is_live();
    report.seed = seed_of(order.start);
    if (ending.stop) report.run->stopped = ending.stop->reason;
    (order.has_summary() ? print : print_error)(wants_json ? to_json(report) : summary(report));
  }
  if (ending.stop) explain(ending, order);
  return ending.stop ? ending.stop->code : done;
}

void note_resumed(const Order& order, const BigInt& generation) {
  messages(order.arguments,
           "note")(fmt::format("going on from the checkpoint at generation {}", generation));
}

ExitCode run_exactly(World world, const BigInt& generations, Order& order,
                     const Stopwatch& loading) {
  const World setting = world.cropped({});  // its rule and grid
  Stepping stepping{std::move(world), generations, order.options,
                    order.checkpoint ? &*order.checkpoint : nullptr};
  const Simulation& simulation = stepping.simulation();
  const double load_seconds = loading.seconds();
  if (stepping.made() != 0) note_resumed(order, simulation.generation());
  if (order.every) {
    print_series(stepping, *order.every);
  } else {
    stepping.advance(stepping.remaining());
  }
  stepping.clear_progress();
  const Report report{
      .generation = simulation.generation(),
      .population = simulation.population(),
      .bounds = simulation.bounds(),
      .run = Report::Run{simulation.engine(), load_seconds, stepping.seconds(), {}}};
  return conclude(
      {[&] { return simulation.world(); }, report, stepping.stop(), stepping.remaining()}, order,
      setting);
}

Ending find_stable(const World& start, Order& order, const Stopwatch& loading) {
  Settling::Plan plan{.limit = order.generations.value_or(default_limit), .outlasts_growth = true};
  const BigInt last = start.generation() + plan.limit;
  std::vector<World> known{start};
  if (auto& checkpoint = order.checkpoint) {
    const World saved = checkpoint->resume(start, last);
    if (saved.generation() != start.generation()) {
      note_resumed(order, saved.generation());
      known.push_back(saved);
    }
    plan.is_save_due = [&] { return checkpoint->is_due(); };
    plan.save = [&](const World& world) { checkpoint->save(world); };
  }
  const double load_seconds = loading.seconds();
  Watch watch{order.options};
  Settling settling{
      std::move(known), plan, {order.options.simulation, watch.token(), watch.on_progress()}};
  const auto lack_of_memory = stop_for_memory([&] { settling.search(); });
  watch.clear_progress();
  const World world = settling.world();
  if (order.checkpoint) order.checkpoint->save(world);
  Ending ending{[world] { return world; }, report_on(world),
                lack_of_memory ? lack_of_memory : watch.stop(), last - world.generation()};
  if (settling.is_stable()) ending.stop.reset();
  ending.report.run = {settling.engine(),    load_seconds,     loading.seconds() - load_seconds, {},
                       settling.is_stable(), settling.period()};
  return ending;
}

ExitCode execute(const Arguments& arguments) {
  if (arguments.has("--trials")) return execute_trials(arguments);
  Order order{arguments};
  const Stopwatch loading;
  World world = make_world(order.start, messages(arguments));
  if (!order.has_summary() && !arguments.has("--json")) note_drawn_seed(order.start, arguments);
  if (!order.seeks_stability)
    return run_exactly(std::move(world), *order.generations, order, loading);

  const Ending ending = find_stable(world, order, loading);
  if (!order.has_summary() && !ending.stop && !ending.report.run->period) {
    messages(arguments, "note")(
        fmt::format("not known to be stable at generation {}", ending.report.generation));
  }
  if (!order.every || ending.stop) return conclude(ending, order, world);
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
      .execute = execute};
}

}  // namespace lifelab::cli
