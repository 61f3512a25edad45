#include <lifelab/plot.hpp>

#include "cli/commands/drawing.hpp"
#include "render/names.hpp"
#include "world/background.hpp"

namespace lifelab::cli {
namespace {

ExitCode execute_plot(const Arguments& arguments) {
  const Start start = parse_start(arguments);
  const auto generations = arguments.get("-g", parse_count);
  if (!generations) throw UsageError("say how many generations to plot, as in -g 1000");
  const SteppingOptions stepping{arguments};
  PlotOptions options{.log_x = arguments.has("--log-x"),
                      .log_y = arguments.has("--log-y"),
                      .theme = arguments.get("--theme", theme_named).value_or(Theme::light)};
  const SeriesOptions sampling{.step = arguments.get("--step", parse_positive_count).value_or(0),
                               .logarithmic = options.log_x,
                               .simulation = stepping.simulation,
                               .on_populations = [&](std::map<int, BigInt> populations) {
                                 options.populations.push_back(std::move(populations));
                               }};
  if (!arguments.has("-o")) throw UsageError("name a file to write, as in -o population.svg");
  const std::string path = parse_drawing_path(arguments, check_plot_extension);

  const World world = load_start(start, stepping);
  Watch watch{stepping};
  const std::vector<Sample> series = with_remedies("-g and --step", [&] {
    return population_series(world, *generations, sampling, watch.control());
  });
  watch.clear_progress();
  options.rule = world.rule();
  options.title = arguments.text("--title").value_or(world.info().name);
  save_bytes(path, plot(series, options), [&] { return stepping.is_stopped(); });

  const Sample& last = series.back();
  const World setting = world.with_generation(last.generation);
  Report report = report_on(setting);
  report.population = against_background(setting, last.population);
  if (report.states) report.states = options.populations.back();
  report.drawing = {.series = series};
  const bool is_complete = last.generation == world.generation() + *generations;
  return report_drawing(report, start, is_complete ? std::nullopt : watch.stop(), arguments);
}

}  // namespace

Command plot_command() {
  const Options own{
      {"-g,--generations", "N", "Plot generations 0 to N"},
      {"-o,--output", "FILE", "The .svg file to write"},
      {"--step", "K", "Generations between samples (default: 1, or in a long run about N/1000)"},
      {"--log-x", "", "Put the generation on a logarithmic axis"},
      {"--log-y", "", "Put the population on a logarithmic axis"},
      {"--title", "TEXT", "The heading (default: the pattern's name)"},
      theme_option(),
  };
  return {.name = "plot",
          .summary = "Draw population against generation",
          .options = own + input_options() + engine_options() + console_options(),
          .examples =
              "  lifelab plot r-pentomino -g 1200 -o r-pentomino.svg\n"
              "  lifelab plot gosper-gun -g 2^64 --log-x --log-y -o gun.svg",
          .execute = execute_plot};
}

}  // namespace lifelab::cli
