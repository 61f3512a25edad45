#include <algorithm>

#include "cli/commands/drawing.hpp"
#include "job/history.hpp"
#include "render/framing.hpp"
#include "render/names.hpp"
#include "render/raster/raster.hpp"
#include "support/big_math.hpp"
#include "support/platform/files.hpp"
#include "support/platform/terminal.hpp"

namespace lifelab::cli {
namespace {

constexpr std::string_view size_options = "--window, --cell-size and --size";

/// A window that the user chose is shown unscaled, unless it is too large to read. Any other is
/// scaled down to fit the terminal's width and 128 rows, or 256 marks a side in a pipe.
int zoom_for(const Window& window, bool is_chosen) {
  if (is_chosen) return zoom_to_fit(window, 2048, 2048);
  const auto terminal = platform::terminal_size(platform::standard_output);
  if (!terminal) return zoom_to_fit(window, 256, 256);
  return zoom_to_fit(window, std::max((terminal->columns + 1) / 2, 8), 128);
}

PictureOptions parse_picture_options(const Arguments& arguments, const ImageOptions& image) {
  if (arguments.has("-o") || arguments.has("--json"))
    arguments.forbid({"--live-mark", "--empty-mark", "--pad"},
                     "is for plain text; leave out -o and --json");
  const PictureOptions usual;
  return {.window = image.window,
          .view = image.view,
          .live = arguments.text("--live-mark").value_or(usual.live),
          .empty = arguments.text("--empty-mark").value_or(usual.empty),
          .pad = arguments.text("--pad").value_or(usual.pad),
          .mark_live = image.mark_live};
}

/// Returns the window that it shows.
Window print_picture(const History& history, const PictureOptions& options, const Start& start,
                     const Arguments& arguments) {
  const World& world = history.world();
  Window window = options.window ? *options.window : default_window(history, options.view);
  const int zoom = zoom_for(window, options.window.has_value());
  const Report::Picture picture{window, power_of_two(zoom),
                                zoomed_picture(history, window, zoom, options)};
  Report report = report_on(world);
  if (arguments.has("--json")) {
    report.seed = seed_of(start);
    report.picture = picture;
    print(to_json(report));
    return window;
  }
  print(headline(report));
  if (!picture.marks.empty()) print(picture.marks + '\n');
  flush_output();
  note_drawn_seed(start, arguments);
  note_background(report, arguments);
  if (zoom != 0) {
    messages(arguments, "note")(
        fmt::format("scaled down: each mark is {0}x{0} cells of --window {1},{2},{3},{4}; a "
                    "smaller one shows more",
                    picture.scale, window.x, window.y, window.width, window.height));
  }
  return window;
}

std::optional<std::string> parse_path(const Arguments& arguments, const ImageOptions& options) {
  if (!arguments.has("-o")) {
    refuse_image_options(arguments, "life.png");
    return std::nullopt;
  }
  const std::string path = parse_drawing_path(arguments, image_format_for);
  if (options.window) {  // check the size before the work
    with_remedies(size_options, [&] {
      return Figure{World{}, *options.window, image_format_for(path), options};
    });
  }
  return path;
}

/// A pattern, before and after its generations.
struct Shown {
  Start start;
  World first;
  History history;
};

ExitCode save_one(const Shown& shown, const std::string& path, const ImageOptions& options,
                  const Control& drawing, const Arguments& arguments) {
  const Image image = with_remedies(size_options, [&] {
    return with_control(drawing, [&] { return save_image(shown.history, path, options); });
  });
  Report report = report_on(shown.history.world());
  report.drawing = {.image = &image};
  const ExitCode code = report_drawing(report, shown.start, std::nullopt, arguments);
  note_close_ups(shown.first, shown.history.world(), image.window, arguments);
  return code;
}

ExitCode save_side_by_side(std::span<const Shown> all, const std::string& path,
                           const ImageOptions& options, const Control& drawing,
                           const Arguments& arguments) {
  std::vector<World> worlds(all.size());
  std::ranges::transform(all, worlds.begin(), &Shown::first);
  const std::vector<std::string> labels = labels_for(worlds, arguments);
  std::vector<Panel> panels;
  std::vector<Report> reports;
  for (std::size_t i = 0; i < all.size(); ++i) {
    panels.push_back({all[i].history, options});
    if (options.caption) panels[i].options.title = labels[i];
    reports.push_back(report_on(all[i].history.world()));
  }
  const Image image = with_remedies(size_options, [&] {
    return with_control(drawing, [&] { return save_image(panels, path); });
  });
  return report_drawings(
      reports, labels,
      fmt::format("{} worlds in {}x{} pixels", all.size(), image.width, image.height), std::nullopt,
      arguments);
}

ExitCode execute_show(const Arguments& arguments) {
  const std::vector<Start> starts = parse_starts(arguments);
  if (starts.size() > 1 && arguments.has("--title"))
    throw UsageError("--title is for one pattern; --caption labels each of several");
  const BigInt generations = arguments.get("-g", parse_count).value_or(0);
  const ImageOptions options = parse_image_options(arguments);
  const SteppingOptions stepping_options{arguments};
  const PictureOptions text_options = parse_picture_options(arguments, options);
  const auto path = parse_path(arguments, options);
  check_run_length(options.view, generations);

  std::vector<Shown> all;
  for (const Start& start : starts) {
    const World first = load_start(start, stepping_options);
    Stepping stepping{first, generations, stepping_options};
    History history{first, options.view};
    advance_with(history, stepping, generations);
    stepping.clear_progress();
    if (const auto& stop = stepping.stop())
      return stop->report(fmt::format("; stopped at generation {}", history.world().generation()));
    all.push_back({start, first, history});
  }
  if (needs_history(options.view) && generations == 0)
    messages(arguments,
             "note")("a pattern has no history; use -g N to run it for N generations first");
  const Control drawing = stepping_options.limit_for("drawing");
  if (path && all.size() == 1) return save_one(all[0], *path, options, drawing, arguments);
  if (path) return save_side_by_side(all, *path, options, drawing, arguments);
  for (const Shown& shown : all) {
    const Window window = with_control(drawing, [&] {
      return print_picture(shown.history, text_options, shown.start, arguments);
    });
    note_close_ups(shown.first, shown.history.world(), window, arguments);
  }
  return done;
}

}  // namespace

Command show_command() {
  const Options own{
      {"-g,--generations", "N", "Advance N generations first (default 0)"},
      {"--window", "X,Y,W,H", "The cells to show (default: a finite grid, else the pattern)"},
      {"-o,--output", "FILE", "Write a .png, .svg or .html image instead of printing text"},
      {"--live-mark", "TEXT", "In text, the symbol for a live cell (default @)"},
      {"--empty-mark", "TEXT", "In text, the symbol for a dead cell (default .)"},
      {"--pad", "TEXT", "In text, the separator between cells (default: a space)"},
  };
  return {.name = "show",
          .summary = "Print a pattern as text, or draw it as an image",
          .options = own + look_options() + image_options() + several_inputs_options() +
                     engine_options() + console_options(),
          .examples =
              "  lifelab show pulsar\n"
              "  lifelab show glider -g 15 --window 0,0,10,10\n"
              "  lifelab show glider --view neighbors\n"
              "  lifelab show glider -g 20 --view trail\n"
              "  lifelab show --random 32x16 --density 0.6 --grid box -g 20\n"
              "  lifelab show glider lwss text:Ada --caption -o three.png\n"
              "  lifelab show gosper-gun -g 60 --view diff --lines --legend -o gun.png",
          .execute = execute_show};
}

}  // namespace lifelab::cli
