#include "cli/commands/drawing.hpp"

#include <algorithm>

#include <lifelab/colors.hpp>

#include "render/framing.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

std::string contents_of(const Report::Drawing& drawing) {
  if (drawing.image == nullptr) return describe_count(std::ssize(drawing.series), "sample");
  const auto& [bytes, width, height, window, scale] = *drawing.image;
  return fmt::format("{}{}x{} pixels, window {},{},{},{}{}",
                     drawing.frames ? describe_count(*drawing.frames, "frame") + " of " : "", width,
                     height, window.x, window.y, window.width, window.height,
                     scale == 1 ? "" : fmt::format(", scaled down by {}", scale));
}

}  // namespace

Options several_inputs_options() {
  Options options = input_options();
  options.front().help += ". Give several to compare them";
  options.front().repeats = true;
  return options;
}

std::vector<Start> parse_starts(const Arguments& arguments) {
  const std::vector<std::string> patterns = arguments.all("PATTERN");
  if (std::ranges::count(patterns, "-") > 1)
    throw UsageError("only one pattern can come from standard input");
  if (patterns.empty()) return {parse_start(arguments)};
  std::vector<Start> starts;
  for (Arguments one = arguments; const std::string& pattern : patterns) {
    one.set("PATTERN", pattern);
    starts.push_back(parse_start(one));
  }
  return starts;
}

std::vector<std::string> labels_for(std::span<const World> worlds, const Arguments& arguments) {
  std::vector<std::string> labels = arguments.all("PATTERN");
  labels.resize(worlds.size());
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    const std::string& name = worlds[i].info().name;
    const auto has_it = [&](const World& world) { return world.info().name == name; };
    const bool is_own = !name.empty() && std::ranges::count_if(worlds, has_it) == 1;
    labels[i] = abbreviate(is_own ? name : labels[i]);
  }
  return labels;
}

Options look_options() {
  return {{"--view", "VIEW", "cells (default), neighbors, diff, age or trail"},
          {"--mark-live", "", "In the neighbors view, mark the cells that are live"}};
}

Option colors_option() {
  return {"--colors", "LIST", "Your own colors, as in live=navy,dead=#ffe,age=yellow/red"};
}

Colors parse_colors(std::string_view text) {
  Colors colors;
  for (const std::string_view item : split(text, ',')) {
    const auto sides = split(item, '=');
    if (sides.size() != 2)
      throw Error(fmt::format("expected NAME=COLOR, as in live=#f80, not {}", quote(item)));
    std::vector<Color> values;
    for (const std::string_view value : split(sides[1], '/')) values.push_back(color_named(value));
    set_colors(colors, trim(sides[0]), values);
  }
  return colors;
}

Option theme_option() { return {"--theme", "THEME", "light (default), dark or accessible"}; }

Options image_options() {
  return {
      {"--cell-size", "PX",
       "Width of a cell in pixels (default: the largest that fits --size, up to 32)"},
      {"--size", "PX", "Maximum width and height; larger patterns are scaled down (default 1024)"},
      theme_option(),
      colors_option(),
      {"--lines", "", "Draw lines between cells of 4 pixels or more"},
      {"--caption", "", "Add the name, the generation and the population"},
      {"--title", "TEXT", "Add a caption with this text instead of the name"},
      {"--legend", "", "Add a key to the colors"},
  };
}

void refuse_image_options(const Arguments& arguments, std::string_view example) {
  for (const Option& option : image_options())
    arguments.forbid({option.names}, fmt::format("is for an image; add one, as in -o {}", example));
}

ImageOptions parse_image_options(const Arguments& arguments) {
  if (arguments.has("--cell-size") && arguments.has("--size"))
    throw UsageError("give either --cell-size or --size, not both");
  const ImageOptions usual;
  return {.window = arguments.get("--window", parse_window),
          .view = arguments.get("--view", view_named).value_or(usual.view),
          .theme = arguments.get("--theme", theme_named).value_or(usual.theme),
          .cell_size = arguments.get("--cell-size", parse_pixels).value_or(usual.cell_size),
          .size = arguments.get("--size", parse_pixels).value_or(usual.size),
          .lines = arguments.has("--lines"),
          .caption = arguments.has("--caption"),
          .legend = arguments.has("--legend"),
          .title = arguments.text("--title").value_or(""),
          .colors = arguments.get("--colors", parse_colors).value_or(Colors{}),
          .mark_live = arguments.has("--mark-live")};
}

void note_background(const Report& report, const Arguments& arguments) {
  if (report.background_is_live) messages(arguments, "note")(std::string{live_background});
}

void note_close_ups(const World& first, const World& last, const Window& shown,
                    const Arguments& arguments) {
  constexpr int legible_side = 256;  // 4 pixels a cell at the default size
  const auto side_of = [](const Window& window) { return std::max(window.width, window.height); };
  if (arguments.has("--window") || arguments.has("--follow") || arguments.has("--json") ||
      last.grid().is_finite() || last.empty() || side_of(shown) <= legible_side)
    return;
  const auto note = [&](const std::optional<Window>& window, std::string_view what) {
    if (!window || 2 * side_of(*window) > side_of(shown)) return;
    messages(arguments, "note")(fmt::format("--window {},{},{},{} is a close-up of {}", window->x,
                                            window->y, window->width, window->height, what));
  };
  // The first close-up is of where the pattern began. A start that is already large is probably a
  // saved run, which most likely began at the origin.
  const Window start = first.bounds().value_or(shown);
  const bool is_small = side_of(start) <= legible_side;
  const Window home = is_small ? start : Window{0, 0, 1, 1};
  const auto near = close_up(last, home);
  note(near, is_small ? "where it began" : "the origin");
  if (const Window end = far_end(last, home); !near || is_empty(intersection(*near, end)))
    note(close_up(last, end), "its far end");
}

ExitCode report_drawing(Report report, const Start& start, const std::optional<Stop>& stop,
                        const Arguments& arguments) {
  const std::string path = printable(*arguments.text("-o"));
  if (arguments.has("--json")) {
    report.seed = seed_of(start);
    if (stop) report.stopped = stop->reason;
    print(to_json(report));
  } else {
    print(headline(report));
    if (report.is_stable) print(stability(report.period));
    print(fmt::format("Wrote {}: {}\n", path, contents_of(*report.drawing)));
    flush_output();
    note_drawn_seed(start, arguments);
    note_background(report, arguments);
  }
  return stop ? stop->report(fmt::format("; {} ends at generation {}", path, report.generation))
              : done;
}

ExitCode report_drawings(std::vector<Report> reports, std::span<const std::string> labels,
                         const std::string& contents, const std::optional<Stop>& stop,
                         const Arguments& arguments) {
  const std::string path = printable(*arguments.text("-o"));
  const bool is_json = arguments.has("--json");
  if (stop) reports.back().stopped = stop->reason;
  for (std::size_t i = 0; i < reports.size(); ++i)
    print(is_json ? to_json(reports[i]) : labels[i] + ": " + headline(reports[i]));
  if (!is_json) print(fmt::format("Wrote {}: {}\n", path, contents));
  flush_output();
  if (!stop) return done;
  return stop->report(fmt::format("; {} ends at generation {} of {}", path,
                                  reports.back().generation, labels.back()));
}

}  // namespace lifelab::cli
