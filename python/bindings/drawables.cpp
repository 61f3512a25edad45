// Text pictures, diffs, and the arguments that all drawing functions share.
#include "drawables.hpp"

#include <array>

#include <fmt/core.h>

#include <lifelab/colors.hpp>

#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

constexpr auto range_name = const_name("range");
constexpr auto difference_name = const_name("lifelab._records.Difference | None");

bool is_text(nb::handle object) { return nb::isinstance<nb::str>(object); }

Color one_color(nb::handle object) {
  if (is_text(object)) return color_named(from_python<std::string>(object));
  const auto is_integer = [&](int i) { return PyIndex_Check(nb::object{object[i]}.ptr()) != 0; };
  if (!is_sequence_of(object, 3) || !is_integer(0) || !is_integer(1) || !is_integer(2))
    refuse(object, "a color: '#rrggbb', a name, or (red, green, blue) as integers up to 255");
  const auto part = [&](int i) { return from_python<Whole<std::uint8_t>>(object[i]).value; };
  return {part(0), part(1), part(2)};
}

/// One color, or a list of them.
std::vector<Color> colors_in(nb::handle object) {
  if (is_text(object) || PySequence_Check(object.ptr()) == 0) return {one_color(object)};
  std::vector<Color> colors;
  for (const nb::handle item : object) {
    if (!is_text(item) && PySequence_Check(item.ptr()) == 0) return {one_color(object)};
    colors.push_back(one_color(item));
  }
  return colors;
}

std::string draw_text(const Subject& given, const std::optional<Window>& window, View view,
                      const std::optional<BigInt>& after, bool mark_live, const std::string& live,
                      const std::string& empty, const std::string& pad) {
  const PictureOptions options{given.window(window), view, live, empty, pad, mark_live};
  return interruptible(true, [drawable = drawn_after(given.drawable, view, after), options] {
    return picture(drawable, options);
  });
}

std::string draw_ranges(const Subject& given, const Typed<range_name>& xs,
                        const Typed<range_name>& ys, View view, const std::optional<BigInt>& after,
                        bool mark_live, const std::string& live, const std::string& empty,
                        const std::string& pad) {
  return draw_text(given, window_of_ranges(xs.object, ys.object), view, after, mark_live, live,
                   empty, pad);
}

nb::object board_diff(const Diff& change, const Board& board) {
  return record("board_diff", change, board.rows(), board.columns());
}

Diff compare_worlds(const CellsArgument& first, const CellsArgument& second) {
  World before = from_python<Like<World>>(first.object);
  World after = from_python<Like<World>>(second.object);
  // A plain set takes the other world's rule, and also its grid if the cells fit on it.
  const auto adapt = [](nb::handle object, World& cells, const World& other) {
    if (nb::isinstance<World>(object) || cells.grid() != Grid::plane()) return;
    try {
      cells = other.with_cells_of(cells);
    } catch (const Error&) {
      cells = other.on(Grid::plane()).with_cells_of(cells);
    }
  };
  adapt(first.object, before, after);
  adapt(second.object, after, before);
  return interruptible(is_large(before) || is_large(after), [=] { return diff(before, after); });
}

Typed<Conversion<Diff>::name> compare(const CellsArgument& first, const CellsArgument& second) {
  const Board* const before = instance<Board>(first.object);
  const Board* const after = instance<Board>(second.object);
  const auto world = [](nb::handle cells) -> World { return from_python<Like<World>>(cells); };
  if (before != nullptr && after != nullptr) return {board_diff(diff(*before, *after), *before)};
  if (before != nullptr) return {board_diff(diff(*before, world(second.object)), *before)};
  if (after != nullptr) return {board_diff(diff(world(first.object), *after), *after)};
  return {to_python(compare_worlds(first, second))};
}

Typed<difference_name> check_board_step(const Board& before, const Board& after) {
  std::vector<Board> pair;
  pair.reserve(2);
  for (const Board* board : {&before, &after}) {
    pair.push_back(*board);
    check_signals();  // a copy can take a gigabyte
  }
  const auto wrong = interruptible(true, [&] { return first_difference(pair); });
  if (!wrong) return {nb::none()};
  return {record("Difference", wrong->generation, wrong->expected, wrong->found,
                 board_diff(wrong->diff, before))};
}

Typed<difference_name> check_world_step(const World& before, const World& after) {
  const auto wrong = interruptible(
      is_large(after), [pair = std::array{before, after}] { return first_difference(pair); });
  if (!wrong) return {nb::none()};
  return {record("Difference", wrong->generation, wrong->expected, wrong->found, wrong->diff)};
}

}  // namespace

Colors Conversion<Colors>::from(nb::handle object) {
  if (!nb::hasattr(object, "items")) refuse(object, "colors by name, as in {'live': '#f80'}");
  Colors colors;
  for (const nb::handle item : object.attr("items")())
    set_colors(colors, from_python<std::string>(item[0]), colors_in(item[1]));
  return colors;
}

Subject Conversion<Subject>::from(nb::handle object) {
  if (nb::isinstance(object, package("_records", "Difference"))) {
    Subject subject = from(object.attr("diff"));
    subject.is_difference = true;
    return subject;
  }
  if (!nb::isinstance(object, package("_records", "Diff"))) {
    const auto [world, corner] = from_python<Literal>(object);
    return {world, corner};
  }
  const auto cells = [](nb::handle part) -> World { return from_python<Like<World>>(part); };
  return {.drawable = Diff{cells(object[0]), cells(object[1]), cells(object[2])},
          .default_window =
              from_python<std::optional<Window>>(nb::getattr(object, "window", nb::none()))};
}

nb::object Conversion<Diff>::to(const Diff& value) {
  return record("Diff", value.births, value.deaths, value.survivors);
}

Drawable drawn_after(const Drawable& given, View view, const std::optional<BigInt>& after) {
  const auto* world = std::get_if<World>(&given);
  if (world == nullptr && after) throw Error("a diff cannot be run; leave out `after`");
  if (after) {
    LongCall call;
    return call.run([&] { return run_with_history({*world, view}, *after, {}, call.control()); });
  }
  if (world != nullptr && world->generation() != 0 && (view == View::age || view == View::trail)) {
    throw Error(
        fmt::format("a world has no history; for the {} view, pass the first world "
                    "with after={}, or this one with after=0 to count from here",
                    to_string(view), brief(world->generation())));
  }
  return given;
}

void bind_drawables(nb::module_& module) {
  const auto def_picture = [&](auto function, const char* doc, const auto&... window) {
    module.def("picture", function, "world"_a, window..., nb::kw_only(), "view"_a = "cells",
               "after"_a = nb::none(), "mark_live"_a = false, "live"_a = "@", "empty"_a = ".",
               "pad"_a = " ", doc);
  };
  def_picture(draw_text, R"(The cells in `window` of a world or a Diff, as rows of text.

The default window is all of a finite grid, or else the bounds.

view: 'neighbors' shows counts, 'diff' marks births with + and deaths with a comma, 'age' shows
    ages below 10, and 'trail' marks with - where cells have been.
after: draws the world this many generations later. Ages and trails count from `world`.
mark_live: in the neighbors view, puts `live` before the count of each live cell.
live, empty, pad: the symbols for a live and a dead cell, and the separator between cells.)",
              "window"_a = nb::none());
  def_picture(draw_ranges, "The picture of these columns and rows.", "Xs"_a, "Ys"_a);
  module.def(
      "lettering",
      [](const std::string& text) { return interruptible(true, [&] { return lettering(text); }); },
      "text"_a,
      "`text` written in cells, from (0, 0), in a font of 5x7 cells.\n\n"
      "Accents are dropped. A character that the font lacks raises ValueError.");
  module.def("diff", compare, "before"_a, "after"_a,
             "The births, deaths and survivors between any two worlds, compared by position.\n\n"
             "For a board they are (column, row) from its top-left. Under B0 it compares the live\n"
             "cells of boards, but the cells of worlds that differ from the background.");
  module.def("_check_step", check_board_step, "before"_a, "after"_a);
  module.def("_check_step", check_world_step, "before"_a, "after"_a);
}

}  // namespace lifelab::python
