// Creating worlds, and inspecting them without running them.
#include <algorithm>
#include <random>

#include <fmt/core.h>

#include <lifelab/builtin.hpp>
#include <lifelab/neighbors.hpp>
#include <lifelab/picture.hpp>
#include <lifelab/random.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

nb::object path_as_str(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return checked(PyUnicode_DecodeFSDefault(std::string{text.begin(), text.end()}.c_str()));
}

}  // namespace

LIFELAB_RECORD(PatternEntry, it.name, it.full_name, it.kind, it.period, it.speed, it.rule,
               it.description, path_as_str(it.file));

namespace {

World make_random(Whole<std::int64_t> width, Whole<std::int64_t> height, double density,
                  std::optional<Whole<std::uint64_t>> given_seed, const RuleAndGrid& rule,
                  const GridChoice& grid_choice) {
  const std::uint64_t seed = given_seed ? given_seed->value : std::random_device{}();
  const Grid grid = chosen_grid(rule, grid_choice, width, height);
  const bool is_long = static_cast<double>(width) * static_cast<double>(height) > 1e6;
  World world = interruptible(is_long, [=] {
    return random_world(width, height, density, seed, {rule.rule, grid});
  });
  if (given_seed) return world;
  return world.with_info({.comments = {fmt::format("Random, from seed {}", seed)}});
}

/// Counts in batches of cells and adds up the results, so that Ctrl-C and other threads get a turn.
Typed<const_name("collections.Counter[tuple[int, int]]")> count_neighbors(const Literal& given) {
  const World& world = given.world;
  const Cell corner{given.corner.dx.to_int64(), given.corner.dy.to_int64()};
  // Under a long range even a few cells have very many neighbors, so parts would only add work.
  const std::size_t batch = world.rule().range() == 1 ? 4096 : SIZE_MAX;
  const nb::object counter = nb::module_::import_("collections").attr("Counter")();
  for (auto cell = world.begin(); cell != world.end(); check_signals()) {
    std::vector<Cell> cells;
    for (; cell != world.end() && cells.size() < batch; ++cell) cells.push_back(*cell);
    const auto counts = LongCall{}.run([&] {
      const auto unordered = neighbor_counts(world & world.with_cells_of(World{cells}));
      std::vector<std::pair<Cell, int>> sorted{unordered.begin(), unordered.end()};
      std::ranges::sort(sorted);
      return sorted;
    });
    for (const auto& [place, count] : counts) {
      const nb::object key = to_python(Cell{place.x - corner.x, place.y - corner.y});
      PyObject* const before = PyDict_GetItem(counter.ptr(), key.ptr());
      counter[key] = count + (before != nullptr ? PyLong_AsLong(before) : 0);
    }
  }
  return {counter};
}

void bind_making(nb::module_& module) {
  module.def(
      "shape", [](const std::string& text, const Offset& offset) { return shape(text, offset); },
      "picture"_a, "offset"_a = nb::make_tuple(0, 0),
      "The world that a picture shows, with its first symbol at `offset`.\n\n"
      "Each line is a row. Any of `@Oo*Xx#1` marks a live cell, and any of `.0-_` a dead one.");
  module.def(
      "move",
      [](const Board& board, const Offset& offset) {
        return board.with_cells_of(board.literal_world().moved(offset));
      },
      "cells"_a, "offset"_a, "A new board with the cells moved right and down by (dx, dy).");
  module.def(
      "move", [](const Like<World>& cells, const Offset& offset) { return cells.moved(offset); },
      "cells"_a, "offset"_a, "The cells moved by (dx, dy).");
  module.def("random_world", make_random, "width"_a, "height"_a, "density"_a = 0.5,
             "seed"_a = nb::none(), nb::kw_only(), "rule"_a = "B3/S23", "grid"_a = "plane",
             "A rectangle from (0, 0) in which each cell is live with probability `density`.\n\n"
             "A seed gives the same cells everywhere and in every release. Without one, a seed is "
             "drawn\nand noted in the world's info. `grid` may be 'box' or 'torus' for one of this "
             "size.");
}

World open_by_name(const std::string& name) {
  LongCall call;
  return call.run([&] { return builtin(name, call.control()); });
}

std::vector<PatternEntry> list_patterns(const std::optional<std::string>& kind,
                                        const std::optional<Whole<std::int64_t>>& period,
                                        const std::optional<std::string>& speed) {
  PatternFilter filter{.kind = kind.value_or(""), .speed = speed.value_or("")};
  if (period) filter.period = period->value;
  LongCall call;
  return call.run([&] { return patterns(filter, call.control()); });
}

void bind_names(nb::module_& module) {
  module.def("builtin", open_by_name, "name"_a,
             R"(The pattern with this name, such as 'glider', "Kok's galaxy" or 'weekender'.

It takes any name that `identify` reports, ignoring case, spaces, hyphens and apostrophes. The world
has its own rule, and its top-left at (0, 0). Any other name is looked up in the folders of the
environment variable LIFELAB_PATTERNS.)");
  module.def("builtin_names", builtin_names, "The names of all built-in patterns.");
  module.def("patterns", list_patterns, "kind"_a = nb::none(), "period"_a = nb::none(),
             "speed"_a = nb::none(),
             R"(The named patterns that match, as in `patterns(kind='oscillator', period=5)`.

kind: 'still-life', 'oscillator', 'spaceship', 'gun', 'puffer', 'methuselah', 'settles' or 'grows'.
speed: such as 'c/2', '2c/4', 'c/4 diagonal' or 'oblique'.

Without a filter, the list also has the files in LIFELAB_PATTERNS.)");
}

void bind_looking(nb::module_& module) {
  module.def(
      "neighbors", [](const Cell& cell, const Like<Grid>& grid) { return neighbors(cell, grid); },
      "cell"_a, "grid"_a = "plane",
      "The eight cells around `cell`, in reading order.\n\n"
      "A box leaves out those beyond its edges, and other grids join their edges.");
  module.def("neighbor_counts", count_neighbors, "world"_a,
             "The number of live neighbors of every cell that has any.");
}

}  // namespace

void bind_patterns(nb::module_& module) {
  bind_making(module);
  bind_names(module);
  bind_looking(module);
}

}  // namespace lifelab::python
