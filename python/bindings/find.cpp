// `find`, `objects`, `components` and `rewind`. The records are classes of `_records.py`.
#include <lifelab/find.hpp>
#include <lifelab/rewind.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {

LIFELAB_RECORD(Match, it.x, it.y, it.width, it.height, it.phase, it.rotation, it.flipped, it.cells,
               it.direction, it.lane, it.timing);
LIFELAB_RECORD(PlacedObject, it.x, it.y, it.width, it.height, it.apgcode, it.name, it.period,
               it.phase, it.dx, it.dy, it.cells, it.direction, it.lane, it.timing);

namespace {

/// Runs `search` on a board as it is, and on anything else as a world.
template <typename Search>
auto search_in(LongCall& call, const CellsArgument& cells, const Search& search) {
  if (const Board* board = instance<Board>(cells.object))
    return call.run([&search, copy = *board] { return search(copy); });
  return call.run(
      [&search, world = from_python<Like<World>>(cells.object)] { return search(world); });
}

/// Text is read with the states of the world that is searched.
World needle_for(nb::handle needle, nb::handle cells) {
  if (!nb::isinstance<nb::str>(needle)) return from_python<Like<World>>(needle);
  return world_of_text(Start::for_needle(from_python<std::string>(needle), world_under(cells, {})));
}

void bind_parts(nb::module_& module) {
  module.def(
      "components",
      [](const CellsArgument& cells, const BigInt& gap) {
        const World world = world_under(cells.object, {});
        return interruptible(is_large(world), [&] { return components(world, gap); });
      },
      "world"_a, "gap"_a = 1,
      R"(The pieces of the world that are separated by at least `gap` empty rows or columns.

By default a piece is the cells that touch, even at a corner. The pieces keep their positions and
states, and are in the reading order of their first cells. They do not cross a grid's edges.)");
  module.def(
      "rewind",
      [](const CellsArgument& cells, const BigInt& generations) {
        const World world = world_under(cells.object, {});
        LongCall call;
        return call.run([&] { return rewind(world, generations, call.control()); });
      },
      "world"_a, "n"_a,
      R"(A world of spaceships, oscillators and still lifes, as it was `n` generations earlier.

Running the result for `n` generations gives `world`. Raises ValueError, naming the objects, if two
would have touched or disturbed each other, or one would have reached an edge of the grid. It also
does if some cells are not in an object with a period up to 1024.)");
}

}  // namespace

void bind_find(nb::module_& module) {
  bind_parts(module);
  module.def(
      "find",
      [](const CellsArgument& sought, const CellsArgument& given,
         const std::optional<Whole<std::uint64_t>>& limit, Whole<std::uint64_t> memory,
         const ProgressChoice& progress) {
        const CellsArgument cells{nb::isinstance<Board>(given.object)
                                      ? given.object
                                      : nb::cast(world_under(given.object, {}))};
        const World needle = needle_for(sought.object, cells.object);
        LongCall call{progress, "cells"};
        const auto most = limit ? std::optional{limit->value} : std::nullopt;
        return search_in(call, cells, [&](const auto& world) {
          return find(needle, world, most, {.memory = memory}, call.control());
        });
      },
      "needle"_a, "world"_a, nb::kw_only(), "limit"_a = nb::none(), "memory"_a = 0,
      "progress"_a.none() = false,
      R"(The isolated occurrences of `needle` in `world`, in any phase and orientation.

The needle runs under the world's rule, and has one phase unless it is periodic or a gun. An
occurrence is isolated if no other cell touches it in this generation or the next, and it and the
rest of the world take that step as they would apart. With a `limit`, at most that many are returned.
Raises ValueError if there are too many to list.)");
  module.def(
      "objects",
      [](const CellsArgument& cells, Whole<std::uint64_t> memory) {
        LongCall call;
        return search_in(call, cells, [&](const auto& world) {
          return objects(world, {.memory = memory}, call.control());
        });
      },
      "world"_a, nb::kw_only(), "memory"_a = 0,
      R"(The strict objects of the world as it is now, each with its position and phase.

Cells that belong to no object are listed as clusters without an apgcode, so each cell is in exactly
one of the parts. `pandas.DataFrame(result)` makes a table.)");
}

}  // namespace lifelab::python
