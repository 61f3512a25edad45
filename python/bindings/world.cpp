#include <fmt/core.h>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

constexpr const char* world_doc =
    R"(A set of live (x, y) cells, with its rule, grid and generation. x grows right and y down.

It is immutable and works like a frozenset: `in`, iteration (in reading order), `len`, `| & - ^`,
`<=`, hashing and pickling. It equals a plain set of the same cells. Two worlds are equal when
their cells, rules and grids are, whatever their generations. It cannot be subclassed.

Set operations and subset tests need matching rules and grids, and a plain set takes the world's.
They raise ValueError if the result would have cells outside the grid. Methods such as `union` read
text as a pattern, but operators and `issuperset` do not, so a world never equals a string.

`population` and `bool` work at any size. Iteration is limited to 2**32 cells, and `len` to fewer
than 2**63. The hash equals a frozenset's up to 2**28 cells. `with_cell`, `without_cell`,
`neighbors` and `neighbor_counts` need 64-bit coordinates.

Under a rule with more than two states, its cells are those that are not in state 0. The set
operators compare only positions, and a cell that is in both worlds keeps its state in the left.
A plain set has only state 1.)";

void initialise(World* self, const CellsArgument& given, const std::optional<RuleAndGrid>& rule,
                const std::optional<Like<Grid>>& grid, const std::optional<BigInt>& generation) {
  const World cells = world_for_rule(given.object, rule);
  RuleAndGrid setting = rule.value_or(RuleAndGrid{cells.rule()});
  if (grid) setting.grid = chosen_grid(setting, {Grid{*grid}}, 0, 0);
  new (self) World{under(cells.with_generation(generation.value_or(cells.generation())), setting)};
}

/// A small world shows as the call that makes it, and any other as a summary.
std::string describe(const World& world) {
  constexpr int most_cells = 12;
  std::string rest;
  if (world.rule() != Rule{}) rest += fmt::format(", rule='{}'", world.rule().to_string());
  if (world.grid() != Grid{}) rest += fmt::format(", grid='{}'", world.grid().to_string());
  if (world.generation() != 0) rest += ", generation=" + brief(world.generation());
  if (world.empty()) return rest.empty() ? "World()" : "World(" + rest.substr(2) + ")";
  if (world.population() > most_cells || world.in_state(1) != world) {
    const Window bounds = *world.bounds();
    return fmt::format("<World of {} cells in {}x{} at ({}, {}){}>", brief(world.population()),
                       brief(bounds.width), brief(bounds.height), brief(bounds.x), brief(bounds.y),
                       rest);
  }
  std::string cells;
  CellIterator iterator{world};
  for (nb::object cell = iterator.next(); cell.is_valid(); cell = iterator.next()) {
    const auto [x, y] = from_python<Offset>(cell);
    cells += fmt::format("{}({}, {})", cells.empty() ? "" : ", ", brief(x), brief(y));
  }
  return fmt::format("World({{{}}}{})", cells, rest);
}

/// `method`, releasing the GIL and checking for Ctrl-C if the world is large.
template <typename... Parameters>
auto unlocked(World (World::*method)(Parameters...) const) {
  return [method](const World& self, Parameters... arguments) {
    return interruptible(is_large(self), [=] { return (self.*method)(arguments...); });
  };
}

std::map<int, BigInt> populations_of(const World& world) {
  return interruptible(is_large(world), [&] { return world.populations(); });
}

void bind_properties(WorldClass& world_class) {
  world_class.def_prop_ro("population", &World::population, "The number of live cells.")
      .def_prop_ro("populations", populations_of,
                   "The number of cells in each state from 1 up that has any.")
      .def("state_at", &World::state_at, "cell"_a,
           "The state of `cell`: 0 if it is not in the world.")
      .def_prop_ro("bounds", &World::bounds,
                   "The smallest window that holds every live cell, or None if there is none.")
      .def_prop_ro("generation", &World::generation, "The generation number.")
      .def_prop_ro("rule", &World::rule, nb::rv_policy::copy, "The rule that it runs under.")
      .def_prop_ro("grid", &World::grid, nb::rv_policy::copy, "The grid that it lies on.")
      .def_prop_ro("rule_with_suffix", rule_with_suffix,
                   "The rule and the grid as written in files: 'B3/S23:T30,20'.")
      .def_prop_ro("info", &World::info, "The name, author and comments from its file.")
      .def_prop_ro("background_is_live", &World::background_is_live,
                   "Whether a rule with B0 has filled empty space. The world's cells are then the "
                   "dead ones.");
}

void bind_transforms(WorldClass& world_class) {
  world_class
      .def(
          "transformed",
          [](const World& self, const std::string& name) {
            return interruptible(is_large(self), [&] { return self.transformed(name); });
          },
          "name"_a,
          R"(Rotated or reflected about (0, 0), so that parts can be transformed and then joined.

The names are Golly's: 'identity', 'rcw', 'flip' (a half turn), 'rccw', 'flip_x', 'flip_y',
'swap_xy' and 'swap_xy_flip'. The grid is transformed too, about its own centre unless it is a torus.
Raises ValueError if the rule or the grid lacks that symmetry.)")
      .def(
          "orientations",
          [](const World& self) {
            return interruptible(is_large(self), [&] { return self.orientations(); });
          },
          "The distinct transforms that the rule allows, on the plane with their bounds at (0, 0).")
      .def("canonical", unlocked(&World::canonical),
           "The same one of the `orientations`, however the world is placed.");
}

void bind_changes(WorldClass& world_class) {
  world_class
      .def("moved", unlocked<const BigInt&, const BigInt&>(&World::moved), "dx"_a, "dy"_a,
           "The cells moved right and down. They wrap around a torus, and may not leave a box.")
      .def(
          "rotated",
          [](const World& self, Whole<int> degrees) {
            return unlocked(&World::rotated)(self, degrees);
          },
          "degrees"_a = 90,
          "Rotated clockwise by a multiple of 90 degrees, keeping the top-left of the bounds.")
      .def("flipped", unlocked(&World::flipped), "axis"_a,
           "Mirrored within the bounds: 'x' swaps left and right, 'y' top and bottom.")
      .def("cropped", unlocked(&World::cropped), "window"_a,
           "The cells inside `window`, at their original positions.")
      .def("with_cell", &World::with_cell, "cell"_a, "The world with `cell` live.")
      .def("without_cell", &World::without_cell, "cell"_a, "The world with `cell` dead.")
      .def(
          "with_state",
          [](const World& self, const Cell& cell, Whole<int> state) {
            return self.with_state(cell, state);
          },
          "cell"_a, "state"_a, "The world with `cell` in that state.")
      .def(
          "in_state",
          [](const World& self, Whole<int> state) {
            return unlocked(&World::in_state)(self, state);
          },
          "state"_a, "Only the cells that are in that state.")
      .def("places", &World::places,
           "Only the positions of the cells, without their states: Life on the plane.")
      .def("with_rule", under, "rule"_a,
           "The same cells under another rule, and on the grid of its suffix if it has one.")
      .def("with_generation", &World::with_generation, "generation"_a,
           "The same cells with another generation number.")
      .def("with_info", &World::with_info, "info"_a,
           "The same cells with another name, author and comments.")
      .def(
          "on", [](const World& self, const Like<Grid>& grid) { return placed(self, grid); },
          "grid"_a,
          "The same cells on another grid. If they do not lie inside it they are centred, with a "
          "warning.");
}

}  // namespace

World placed(const World& world, const Grid& grid) {
  LongCall call;
  return call.run([&] { return world.on(grid, call.control()); });
}

World under(const World& world, const RuleAndGrid& rule) {
  return rule.grid ? placed(world.with_rule(rule.rule), *rule.grid) : world.with_rule(rule.rule);
}

WorldClass bind_world(nb::module_& module) {
  WorldClass world_class{
      module,         "World",
      nb::is_final(), nb::is_weak_referenceable(),
      world_doc,      nb::sig("class World(collections.abc.Set[tuple[int, int]])")};
  world_class
      .def("__init__", initialise, "cells"_a = nb::tuple{}, nb::kw_only(), "rule"_a = nb::none(),
           "grid"_a = nb::none(), "generation"_a = nb::none(),
           "Takes any iterable of (x, y) pairs of integers. By default it is Life on the plane.")
      .def("__repr__", describe);
  bind_properties(world_class);
  bind_changes(world_class);
  bind_transforms(world_class);
  return world_class;
}

}  // namespace lifelab::python
