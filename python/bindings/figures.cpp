// Images, animations and plots, as objects that a notebook shows.
#include <algorithm>

#include <fmt/core.h>

#include <lifelab/animation.hpp>
#include <lifelab/plot.hpp>

#include "bindings.hpp"
#include "drawables.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

/// Pixels along the side of a picture in a notebook.
constexpr int notebook_size = 400;

using Path = std::filesystem::path;

/// A notebook uses the richest form that it can show. Forms that do not apply are empty.
struct NotebookFigure {
  std::string text{};
  std::string png{};
  std::string svg{};
  std::string html{};
  std::function<void(LongCall&, const Path&)> save{};
};

struct AnimatedFigure : NotebookFigure {
  std::int64_t frames = 0;
  std::variant<World, Board> last{};
  std::optional<BigInt> period{};
};

constexpr auto last_name = const_name("typing.Any");
constexpr auto png_name = const_name("bytes | None");

Typed<png_name> bytes_or_none(const std::string& bytes) {
  if (bytes.empty()) return {nb::none()};
  return {checked(PyBytes_FromStringAndSize(bytes.data(), std::ssize(bytes)))};
}

std::optional<std::string> text_or_none(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional{text};
}

/// A still image, as the PNG and text that are shown when no richer form is supported.
NotebookFigure still(const Drawable& drawable, const ImageOptions& options) {
  Image png = image(drawable, ImageFormat::png, options);
  return {
      .text = overview(
          drawable, {.window = png.window, .view = options.view, .mark_live = options.mark_live}),
      .png = std::move(png.bytes)};
}

/// Nothing for a busy picture, whose PNG is a fraction of the size.
std::string if_modest(Image svg) {
  constexpr std::size_t most_bytes = 100'000;
  return svg.bytes.size() > most_bytes ? "" : std::move(svg.bytes);
}

using Labeled = std::vector<std::pair<std::string, nb::object>>;

/// The worlds in a list or a dict, or none if `given` is a single world.
Labeled several_in(nb::handle given) {
  Labeled all;
  for (const nb::handle item : package("_several", "labeled")(given))
    all.emplace_back(from_python<std::string>(item[0]), item[1]);
  return all;
}

NotebookFigure side_by_side(const std::vector<Panel>& panels) {
  NotebookFigure figure{.png = image(panels, ImageFormat::png).bytes,
                        .svg = if_modest(image(panels, ImageFormat::svg))};
  for (const auto& [drawable, options] : panels) {
    if (!figure.text.empty()) figure.text += "\n\n";
    if (!options.title.empty()) figure.text += options.title + '\n';
    figure.text += overview(
        drawable, {.window = options.window, .view = options.view, .mark_live = options.mark_live});
  }
  figure.save = [panels](LongCall&, const Path& path) { save_image(panels, path); };
  return figure;
}

constexpr auto shown_name = const_name(
    "lifelab._types.Cells | lifelab._records.Diff | lifelab._records.Difference | "
    "lifelab._types.Several");

NotebookFigure show(const Typed<shown_name>& given, const std::optional<Window>& window, View view,
                    Theme theme, Whole<int> cell_size, Whole<int> size, bool lines, bool caption,
                    bool legend, const std::optional<std::string>& title,
                    const std::optional<Colors>& colors, bool mark_live,
                    const std::optional<BigInt>& after) {
  const auto panel_of = [&](nb::handle object, const std::string& label) {
    const auto subject = from_python<Subject>(object);
    return Panel{drawn_after(subject.drawable, view, after),
                 {subject.window(window), view, theme, cell_size, size, lines, caption, legend,
                  label, colors.value_or(Colors{}), mark_live, subject.is_difference}};
  };
  std::vector<Panel> panels;
  for (const auto& [label, object] : several_in(given.object)) {
    if (title) throw Error("a title is for one world; label several with the keys of a dict");
    panels.push_back(panel_of(object, label));
  }
  if (!panels.empty()) return interruptible(true, [&] { return side_by_side(panels); });
  return interruptible(true, [panel = panel_of(given.object, title.value_or(""))] {
    NotebookFigure figure = still(panel.drawable, panel.options);
    figure.svg = if_modest(image(panel.drawable, ImageFormat::svg, panel.options));
    figure.save = [panel](LongCall&, const Path& path) {
      save_image(panel.drawable, path, panel.options);
    };
    return figure;
  });
}

/// What an animation shows: the run of one world for `generations`, or else all the worlds.
struct Frames {
  std::vector<World> worlds;
  std::optional<BigInt> generations;
  std::optional<Board> board{};  ///< the last one given, if the frames are boards
};

Frames frames_of(nb::handle given, const std::optional<BigInt>& n, const Typed<rule_name>& rule,
                 const Typed<grid_name>& grid) {
  const nb::object inspected = package("_sequences", "inspect")(given);
  nb::object items = inspected[0];
  const bool is_run = !from_python<bool>(inspected[1]);
  if (is_run) {
    if (!nb::isinstance<Board>(items) && !nb::isinstance<nb::str>(items))
      items = nb::cast(World{from_python<Like<World>>(items)});
    items = nb::make_tuple(items);
    if (!n)
      throw nb::type_error(
          "give the number of generations, as in animate(world, 100), or a sequence of worlds");
  }
  Frames frames{{}, is_run ? n : std::nullopt};
  const nb::list all{package("_sequences", "frames_of")(items, to_python(is_run ? std::nullopt : n),
                                                        rule.object, grid.object)};
  for (const nb::handle item : all) {
    check_signals();
    frames.worlds.push_back(from_python<Literal>(item).world);
  }
  if (const Board* last = instance<Board>(nb::object{all[all.size() - 1]})) frames.board = *last;
  return frames;
}

AnimatedFigure figure_of(SteppingCall& call, const Frames& frames,
                         const AnimationOptions& options) {
  const auto& [worlds, generations, board] = frames;
  Animation animation =
      generations
          ? animate(worlds.front(), *generations, AnimationFormat::html, options, call.control())
          : animate(worlds, AnimationFormat::html, options, call.control());
  call.poll();
  ImageOptions last_frame = options.image;
  last_frame.window = options.follow ? std::nullopt : std::optional{animation.image.window};
  NotebookFigure figure = still(animation.last_drawn, last_frame);
  figure.html = std::move(animation.image.bytes);
  figure.save = [frames, options](LongCall& saving, const Path& path) {
    // Stopping would write the frames so far over an older file; an exception leaves it alone.
    if (frames.generations) {
      save_animation(frames.worlds.front(), *frames.generations, path, options, saving.polling());
    } else {
      save_animation(frames.worlds, path, options, saving.polling());
    }
  };
  AnimatedFigure result{std::move(figure), animation.frames, animation.last, animation.period};
  if (board) result.last = board->with_cells_of(animation.last);
  return result;
}

constexpr auto animated_name = const_name("lifelab._types.Cells | lifelab._types.Worlds");

AnimatedFigure play(SteppingCall& call, const Typed<animated_name>& given,
                    const std::optional<BigInt>& n, const std::optional<Window>& window,
                    const BigInt& step, double pause, double hold, bool follow, bool diffs,
                    bool until_stable, View view, Theme theme, Whole<int> cell_size,
                    Whole<int> size, bool lines, bool caption, bool legend,
                    const std::optional<std::string>& title, const std::optional<Colors>& colors,
                    bool mark_live, const std::optional<BigInt>& after,
                    const Typed<rule_name>& rule, const Typed<grid_name>& grid) {
  AnimationOptions options{.image = {window, view, theme, cell_size, size, lines, caption, legend,
                                     title.value_or(""), colors.value_or(Colors{}), mark_live},
                           .step = step,
                           .pause = pause,
                           .follow = follow,
                           .diffs = diffs,
                           .until_stable = until_stable,
                           .simulation = call.options,
                           .hold = hold};
  Frames frames = frames_of(given.object, n, rule, grid);
  if (frames.board) options.image.window = from_corner(frames.board->corner(), window);
  const SimulationOptions& stepping = call.options;
  if (!frames.generations && (after || stepping.engine != Engine::automatic ||
                              stepping.threads != 0 || stepping.memory != 0))
    throw Error("after, engine, threads and memory are for a run; a sequence is drawn as it is");
  return call.run_polled([&] {
    if (after) {
      options.past =
          run_with_history({frames.worlds.front(), view}, *after, call.options, call.control());
      frames.worlds = {options.past->world()};
    }
    return figure_of(call, frames, options);
  });
}

/// The label of a world in a list: its name or number, and its rule if the worlds differ in that.
std::string label_among(const std::vector<World>& worlds, std::size_t index) {
  const World& world = worlds[index];
  const std::string& name = world.info().name;
  const auto has_its_rule = [&](const World& other) { return other.rule() == world.rule(); };
  return (name.empty() ? fmt::format("world {}", index + 1) : name) +
         (std::ranges::all_of(worlds, has_its_rule) ? "" : " " + world.rule().to_string());
}

constexpr auto plotted_name = const_name("lifelab._types.Cells | lifelab._types.Several");

NotebookFigure plot_population(SteppingCall& call, const Typed<plotted_name>& given,
                               const BigInt& generations, const BigInt& step, bool log_x,
                               bool log_y, const std::optional<std::string>& title, Theme theme) {
  Labeled all = several_in(given.object);
  if (all.empty()) all.emplace_back("", given.object);
  std::vector<World> worlds;
  std::vector<Curve> curves;
  for (const auto& [label, object] : all) {
    worlds.push_back(from_python<Literal>(object).world);
    curves.push_back({label});
  }
  const bool is_single = worlds.size() == 1;
  const std::string& name = curves[0].label.empty() ? worlds[0].info().name : curves[0].label;
  PlotOptions options{
      title.value_or(is_single ? name : ""), log_x, log_y, theme, {}, worlds[0].rule()};
  SeriesOptions sampling{step, log_x, call.options};
  if (is_single) {
    sampling.on_populations = [&](std::map<int, BigInt> populations) {
      options.populations.push_back(std::move(populations));
    };
  }
  return call.run([&] {
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      if (curves[i].label.empty()) curves[i].label = label_among(worlds, i);
      curves[i].series = population_series(worlds[i], generations, sampling, call.control());
      call.poll();
    }
    return NotebookFigure{.text = fmt::format("<Plot of the population up to generation {}>",
                                              brief(curves[0].series.back().generation)),
                          .png = plot_png(curves, options),
                          .svg = plot(curves, options),
                          .save = [curves, options](LongCall&, const Path& path) {
                            save_plot(curves, path, options);
                          }};
  });
}

/// How a world shows by itself.
const ImageOptions portrait{.size = notebook_size, .lines = true, .caption = true};

std::optional<std::string> svg_of(const World& world) {
  return text_or_none(interruptible(
      is_large(world), [=] { return if_modest(image(world, ImageFormat::svg, portrait)); }));
}

Typed<png_name> png_of(const World& world) {
  return bytes_or_none(interruptible(
      is_large(world), [=] { return image(world, ImageFormat::png, portrait).bytes; }));
}

void bind_classes(nb::module_& module) {
  nb::class_<NotebookFigure>(
      module, "Figure",
      "An image or a plot. A notebook shows it as a picture, and a terminal as text.\n\n"
      "The picture is SVG, with a PNG that Jupyter uses in untrusted notebooks. A very detailed\n"
      "one is only PNG.")
      .def("__repr__", [](const NotebookFigure& self) { return self.text; })
      .def("_repr_png_", [](const NotebookFigure& self) { return bytes_or_none(self.png); })
      .def("_repr_svg_", [](const NotebookFigure& self) { return text_or_none(self.svg); })
      .def("_repr_html_", [](const NotebookFigure& self) { return text_or_none(self.html); })
      .def(
          "save",
          [](const NotebookFigure& self, const Path& path) {
            LongCall call;
            call.run_unlocked(
                [&] { with_control(call.polling(), [&] { self.save(call, path); }); });
          },
          "path"_a,
          "Writes an image as .png, .svg or .html, a plot as .png or .svg, and an animation as "
          ".gif, .html or .mp4.\n\nThe file looks as the figure does in a notebook. MP4 needs "
          "ffmpeg on PATH.");
  nb::class_<AnimatedFigure, NotebookFigure>(
      module, "Animation", nb::is_final(),
      "A player that needs no kernel and no network. Elsewhere it shows as its last frame.")
      .def_ro("frames", &AnimatedFigure::frames, "The number of frames.")
      .def_prop_ro(
          "last",
          [](const AnimatedFigure& self) {
            return Typed<last_name>{
                std::visit([](const auto& last) { return to_python(last); }, self.last)};
          },
          "The world in the last frame, or the board if the frames are boards or arrays.")
      .def_ro("period", &AnimatedFigure::period,
              "With `until_stable`, the period if the world was seen to become stable.");
}

}  // namespace

void bind_figures(nb::module_& module, WorldClass& world_class) {
  bind_classes(module);
  world_class.def("_repr_svg_", svg_of).def("_repr_png_", png_of);
  module.def("show", show, "world"_a, "window"_a = nb::none(), nb::kw_only(), "view"_a = "cells",
             "theme"_a = "light", "cell_size"_a = 0, "size"_a = notebook_size, "lines"_a = true,
             "caption"_a = true, "legend"_a = false, "title"_a = nb::none(),
             "colors"_a = nb::none(), "mark_live"_a = false, "after"_a = nb::none(),
             R"(An image of a world or a Diff, for a notebook to show or to save.

A list of worlds is drawn side by side, and so is a dict, whose keys become the titles.

view: 'cells', 'neighbors' for each cell's count, 'diff' for the coming births and deaths, 'age'
    for how long each cell has lived, or 'trail' for where cells have been.
theme: 'light', 'dark' or 'accessible'.
cell_size: pixels along a cell; 0 is as many as fit `size`, zooming out if need be.
title: words for the caption, instead of the world's name.
colors: a dict with any of 'live', 'dead', 'birth', 'death', 'trail', 'lines' and 'outside', and
    lists for 'neighbors' and 'age'. A color is (red, green, blue), '#rrggbb' or a CSS name.
mark_live: in the neighbors view, puts a dot on each live cell.
after: draws the world this many generations later. Ages and trails count from `world`.)");
  def_stepping(
      module, "animate", play, "generations",
      R"(An animation of `world` and the `n` generations after it, or of a sequence of worlds.

A sequence is a list or generator of worlds, boards, sets of cells or arrays, or one array of
[generation, row, column]. `n` then ends it after the first and `n` more; a generator of more than
10,000 steps needs it. The default window holds every frame. The other keywords are those of `show`
and `run`.

With a sequence, `step` counts items, each diff compares an item with the next, and items without a
generation are numbered consecutively. The age and trail views assume that the items are one
generation apart. `until_stable`, `after` and the engine's keywords cannot be used.

step: generations from one frame to the next.
pause: seconds for each frame.
hold: extra seconds for the first frame.
follow: moves the window with the pattern.
diffs: puts the diff view between the frames.
until_stable: ends early once the world is stable and has gone through its period.
rule, grid: these override the worlds' own. Arrays lie on a 'box' unless they fit a 'torus'.)",
      "world"_a, "n"_a = nb::none(), "window"_a = nb::none(), nb::kw_only(), "step"_a = 1,
      "pause"_a = AnimationOptions{}.pause, "hold"_a = 0.0, "follow"_a = false, "diffs"_a = false,
      "until_stable"_a = false, "view"_a = "cells", "theme"_a = "light", "cell_size"_a = 0,
      "size"_a = notebook_size, "lines"_a = true, "caption"_a = true, "legend"_a = false,
      "title"_a = nb::none(), "colors"_a = nb::none(), "mark_live"_a = false,
      "after"_a = nb::none(), "rule"_a = nb::none(), "grid"_a = nb::none());
  def_stepping(module, "plot", plot_population, "generations",
               R"(A plot of the population over `n` generations.

A list of worlds gets a curve for each, and so does a dict, whose keys become the labels.

A `step` of 0 takes every generation of a short run, and about 1,000 of a long one. The title is
the world's name unless given. The other keywords are those of `run`.)",
               "world"_a, "n"_a, nb::kw_only(), "step"_a = 0, "log_x"_a = false, "log_y"_a = false,
               "title"_a = nb::none(), "theme"_a = "light");
}

}  // namespace lifelab::python
