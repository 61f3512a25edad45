#include <algorithm>

#include <lifelab/plot.hpp>

#include "cli/commands/drawing.hpp"
#include "render/names.hpp"
#include "world/background.hpp"

namespace lifelab::cli {
namespace {

/// Describes the last sample.
Report report_on_series(const World& world, std::span<const Sample> series,
                        const std::map<int, BigInt>& states) {
  const World setting = world.with_generation(series.back().generation);
  Report report = report_on(setting);
  report.population = against_background(setting, series.back().population);
  if (report.states) report.states = states;
  report.drawing = {.series = series};
  return report;
}

ExitCode execute_plot(const Arguments& arguments) {
  const std::vector<Start> starts = parse_starts(arguments);
  const auto generations = arguments.get("-g", parse_count);
  if (!generations) throw UsageError("say how many generations to plot, as in -g 1000");
  const SteppingOptions stepping{arguments};
  PlotOptions options{.log_x = arguments.has("--log-x"),
                      .log_y = arguments.has("--log-y"),
                      .theme = arguments.get("--theme", theme_named).value_or(Theme::light)};
  std::map<int, BigInt> states;
  const SeriesOptions sampling{.step = arguments.get("--step", parse_positive_count).value_or(0),
                               .logarithmic = options.log_x,
                               .simulation = stepping.simulation,
                               .on_populations = [&](std::map<int, BigInt> populations) {
                                 states = std::move(populations);
                                 if (starts.size() == 1) options.populations.push_back(states);
                               }};
  if (!arguments.has("-o")) throw UsageError("name a file to write, as in -o population.svg");
  const std::string path = parse_drawing_path(arguments, plot_format_for);

  std::vector<World> worlds(starts.size());
  std::ranges::transform(starts, worlds.begin(),
                         [&](const Start& start) { return load_start(start, stepping); });
  std::vector<std::string> labels = labels_for(worlds, arguments);
  Watch watch{stepping};
  std::vector<Curve> curves;
  curves.reserve(worlds.size());  // the reports refer to their samples
  std::vector<Report> reports;
  std::optional<Stop> stop;
  for (std::size_t i = 0; i < worlds.size() && !stop; ++i) {
    curves.push_back({labels[i], with_remedies("-g and --step", [&] {
                        return population_series(worlds[i], *generations, sampling,
                                                 watch.control());
                      })});
    reports.push_back(report_on_series(worlds[i], curves[i].series, states));
    if (reports[i].generation != worlds[i].generation() + *generations) stop = watch.stop();
  }
  watch.clear_progress();
  options.rule = worlds[0].rule();
  options.title =
      arguments.text("--title").value_or(curves.size() == 1 ? worlds[0].info().name : "");
  const bool is_png = plot_format_for(path) == ImageFormat::png;
  save_bytes(path, is_png ? plot_png(curves, options) : plot(curves, options),
             [&] { return stepping.is_stopped(); });

  if (curves.size() == 1) return report_drawing(reports[0], starts[0], stop, arguments);
  labels.resize(curves.size());
  return report_drawings(reports, labels, fmt::format("{} curves", curves.size()), stop, arguments);
}

}  // namespace

Command plot_command() {
  const Options own{
      {"-g,--generations", "N", "Plot generations 0 to N"},
      {"-o,--output", "FILE", "The .svg or .png file to write"},
      {"--step", "K", "Generations between samples (default: 1, or in a long run about N/1000)"},
      {"--log-x", "", "Put the generation on a logarithmic axis"},
      {"--log-y", "", "Put the population on a logarithmic axis"},
      {"--title", "TEXT", "The heading (default: the pattern's name)"},
      theme_option(),
  };
  return {.name = "plot",
          .summary = "Draw population against generation",
          .options = own + several_inputs_options() + engine_options() + console_options(),
          .examples =
              "  lifelab plot r-pentomino -g 1200 -o r-pentomino.svg\n"
              "  lifelab plot r-pentomino acorn diehard -g 1200 -o three.png\n"
              "  lifelab plot gosper-gun -g 2^64 --log-x --log-y -o gun.svg",
          .execute = execute_plot};
}

}  // namespace lifelab::cli
