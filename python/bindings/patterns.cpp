// Making worlds, and looking at them without running them.
#include <algorithm>
#include <random>

#include <fmt/core.h>

#include <lifelab/builtin.hpp>
#include <lifelab/diff.hpp>
#include <lifelab/neighbors.hpp>
#include <lifelab/picture.hpp>
#include <lifelab/random.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

constexpr auto range_name = const_name("range");
constexpr auto cells_name = Conversion<Like<World>>::name;
constexpr auto diff_name = const_name("lifelab._records.Diff");
constexpr auto counter_name = const_name("collections.Counter[tuple[int, int]]");

World make_random(Whole<std::int64_t> width, Whole<std::int64_t> height, double density,
                  std::optional<Whole<std::uint64_t>> given_seed, const RuleAndGrid& rule,
                  const GridOrKind& grid_choice) {
  const std::uint64_t seed = given_seed ? given_seed->value : std::random_device{}();
  const Grid grid = chosen_grid(rule, grid_choice, width, height);
  const bool is_long = static_cast<double>(width) * static_cast<double>(height) > 1e6;
  const auto [world, warning] = abandonable(is_long, [=] {
    std::string note;
    const World cells = random_world_on(grid, rule.rule, width, height, density, seed,
                                        [&](const std::string& line) { note = line; });
    return std::pair{cells, note};
  });
  if (!warning.empty()) warn(warning);
  if (given_seed) return world;
  return world.with_info({.comments = {fmt::format("Random, from seed {}", seed)}});
}

std::string draw(const World& world, const std::optional<Window>& window, View view) {
  return abandonable(true,
                     [=] { return window ? picture(world, *window, view) : picture(world, view); });
}

/// The counts of some of the cells at a time add up to those of all, and let Ctrl-C and other
/// threads through.
Typed<counter_name> count_neighbors(const Like<World>& world) {
  constexpr std::size_t batch = 4096;
  const nb::object counter = nb::module_::import_("collections").attr("Counter")();
  for (auto cell = world.begin(); cell != world.end(); check_signals()) {
    std::vector<Cell> cells;
    for (; cell != world.end() && cells.size() < batch; ++cell) cells.push_back(*cell);
    const auto counts = LongCall{}.run([&] {
      const auto unordered = neighbor_counts(world.with_cells_of(World{cells}));
      std::vector<std::pair<Cell, int>> sorted{unordered.begin(), unordered.end()};
      std::ranges::sort(sorted);
      return sorted;
    });
    for (const auto& [place, count] : counts) {
      const nb::object key = to_python(place);
      PyObject* const before = PyDict_GetItem(counter.ptr(), key.ptr());
      counter[key] = count + (before != nullptr ? PyLong_AsLong(before) : 0);
    }
  }
  return {counter};
}

Typed<diff_name> compare(const Typed<cells_name>& first, const Typed<cells_name>& second) {
  // A plain set takes the rule and the grid of the other.
  World before = from_python<Like<World>>(first.object);
  World after = from_python<Like<World>>(second.object);
  if (!nb::isinstance<World>(first.object)) before = after.with_cells_of(before);
  if (!nb::isinstance<World>(second.object)) after = before.with_cells_of(after);
  const Diff change =
      abandonable(is_large(before) || is_large(after), [=] { return diff(before, after); });
  return {record("Diff", change.births, change.deaths, change.survivors)};
}

void bind_making(nb::module_& module) {
  module.def(
      "shape", [](const std::string& text, const Offset& offset) { return shape(text, offset); },
      "picture"_a, "offset"_a = nb::make_tuple(0, 0),
      "The world that a picture shows, with its first mark at `offset`.\n\n"
      "Each line is a row. Any of `@Oo*Xx#1` marks a live cell, and any of `.0-_` a dead one.");
  module.def(
      "move", [](const Like<World>& cells, const Offset& offset) { return cells.moved(offset); },
      "cells"_a, "offset"_a, "The cells slid by (dx, dy).");
  module.def(
      "builtin", [](const std::string& name) { return builtin(name); }, "name"_a,
      "A built-in pattern, such as 'glider' or 'gosper-gun', with its top-left at (0, 0).");
  module.def("builtin_names", builtin_names, "The names of all built-in patterns.");
  module.def("random_world", make_random, "width"_a, "height"_a, "density"_a = 0.5,
             "seed"_a = nb::none(), nb::kw_only(), "rule"_a = "B3/S23", "grid"_a = "plane",
             "A rectangle from (0, 0) in which each cell is live with probability `density`.\n\n"
             "A seed gives the same cells everywhere and in every release. Without one, a seed is "
             "drawn\nand noted in the world's info. `grid` may be 'box' or 'torus' for one of this "
             "size.");
}

void bind_looking(nb::module_& module) {
  module.def(
      "picture",
      [](const Like<World>& world, const std::optional<Window>& window, View view) {
        return draw(world, window, view);
      },
      "world"_a, "window"_a = nb::none(), nb::kw_only(), "view"_a = "cells",
      "The cells in `window` as rows of @ and . with spaces between.\n\n"
      "The default window is all of a finite grid, or else the bounds. The view 'neighbors' shows\n"
      "counts, and 'diff' marks the coming births with + and deaths with a comma.");
  module.def(
      "picture",
      [](const Like<World>& world, const Typed<range_name>& xs, const Typed<range_name>& ys,
         View view) { return draw(world, window_of_ranges(xs.object, ys.object), view); },
      "world"_a, "Xs"_a, "Ys"_a, nb::kw_only(), "view"_a = "cells",
      "The picture of these columns and rows.");
  module.def(
      "neighbors", [](const Cell& cell, const Like<Grid>& grid) { return neighbors(cell, grid); },
      "cell"_a, "grid"_a = "plane",
      "The eight cells around `cell`, in reading order.\n\n"
      "A box leaves out those beyond its edges, and other grids join their edges.");
  module.def("neighbor_counts", count_neighbors, "world"_a,
             "The number of live neighbors of every cell that has any.");
  module.def("diff", compare, "before"_a, "after"_a,
             "The births, deaths and survivors between two worlds.");
}

}  // namespace

void bind_patterns(nb::module_& module) {
  bind_making(module);
  bind_looking(module);
}

}  // namespace lifelab::python
