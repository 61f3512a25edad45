// The frozenset interface of a World.
#include <fmt/core.h>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

constexpr auto iterator_name = const_name("collections.abc.Iterator[tuple[int, int]]");

using Operation = std::function<World(const World&, const World&)>;

World combine_worlds(const Operation& operation, const World& left, const World& right) {
  return interruptible(is_large(left) || is_large(right), [&] { return operation(left, right); });
}

/// `self` on the left and `other` on the right, unless it `is_reflected`. A plain set takes the
/// rule and the grid of `self`. It may have cells off that grid, if the result has none. It has no
/// states, so on either side it leaves the world's as they are.
World combined(const Operation& operation, const World& self, nb::handle other,
               bool is_reflected = false) {
  const World given = from_python<Like<World>>(other);
  if (nb::isinstance<World>(other))
    return is_reflected ? combine_worlds(operation, given, self)
                        : combine_worlds(operation, self, given);
  const World own = self.on(Grid::plane());
  const World cells = given.with_rule(self.rule());
  const World result =
      is_reflected ? combine_worlds(operation, cells, own) : combine_worlds(operation, own, cells);
  return self.with_cells_of(is_reflected && self.rule().states() > 2 ? (own & result) | result
                                                                     : result);
}

BigInt size_of(nb::handle set) {
  const World* world = instance<World>(set);
  return world != nullptr ? world->population() : nb::len(set);
}

bool is_subset(const World& world, nb::handle set) {
  if (const World* other = instance<World>(set))
    return combine_worlds(std::minus{}, world, *other).empty();
  if (world.population() > size_of(set)) return false;
  CellIterator cells{world};
  for (nb::object cell = cells.next(); cell.is_valid(); cell = cells.next()) {
    const int found = PySequence_Contains(set.ptr(), cell.ptr());
    if (found < 0) throw nb::python_error();
    if (found == 0) return false;
  }
  return true;
}

bool is_superset(const World& world, nb::handle cells) {
  if (const World* other = instance<World>(cells))
    return combine_worlds(std::minus{}, *other, world).empty();
  check_is_no_array(cells);
  for (const nb::handle cell : cells) {
    check_signals();
    if (!holds(world, cell)) return false;
  }
  return true;
}

bool is_equal(const World& world, nb::handle set) {
  if (const World* other = instance<World>(set)) {
    return interruptible(is_large(world), [world, that = *other] { return world == that; });
  }
  return world.population() == size_of(set) && world.in_state(1) == world && is_subset(world, set);
}

bool is_proper_subset(const World& world, nb::handle set) {
  return is_subset(world, set) && world.population() < size_of(set);
}

bool is_proper_superset(const World& world, nb::handle set) {
  return is_superset(world, set) && world.population() > size_of(set);
}

Py_ssize_t length(const World& world) {
  const BigInt population = world.population();
  if (!population.fits_int64()) {
    throw std::overflow_error("the world has too many cells for len(); use its population");
  }
  return population.to_int64();
}

/// Defines an operator that leaves anything but a set to the other operand.
template <typename Function>
void def_operator(WorldClass& world_class, const char* name, const char* types,
                  const Function& function) {
  world_class.def(
      name,
      [function](const World& self, nb::handle operand) {
        const nb::object other = world_if_board(operand);
        return is_set(other) ? to_python(function(self, other)) : nb::not_implemented();
      },
      "other"_a.none(), nb::sig(fmt::format("def {}(self, other: {}", name, types).c_str()));
}

void bind_operation(WorldClass& world_class, const char* symbol, const char* method,
                    const Operation& operation, const char* doc) {
  const char* const types = "collections.abc.Set[typing.Any], /) -> World";
  for (const bool is_reflected : {false, true}) {
    def_operator(world_class, fmt::format("__{}{}__", is_reflected ? "r" : "", symbol).c_str(),
                 types, [=](const World& self, nb::handle other) {
                   return combined(operation, self, other, is_reflected);
                 });
  }
  world_class.def(
      method,
      [operation](const World& self, const nb::args& others) {
        World result = self;
        for (const nb::handle other : others) {
          result = combined(operation, result, world_if_board(other));
        }
        return result;
      },
      nb::sig(fmt::format("def {}(self, *others: lifelab._types.Cells) -> World", method).c_str()),
      doc);
}

void bind_comparisons(WorldClass& world_class) {
  const char* const types = "collections.abc.Set[typing.Any], /) -> bool";
  def_operator(world_class, "__eq__", "object, /) -> bool", is_equal);
  def_operator(world_class, "__le__", types, is_subset);
  def_operator(world_class, "__lt__", types, is_proper_subset);
  def_operator(world_class, "__ge__", types, is_superset);
  def_operator(world_class, "__gt__", types, is_proper_superset);

  using Iterable = Typed<const_name("collections.abc.Iterable[typing.Any]")>;
  world_class
      .def(
          "issubset",
          [](const World& self, const Iterable& other) {
            const nb::object cells = world_if_board(other.object);
            return is_set(cells) ? is_subset(self, cells)
                                 : combined(std::minus{}, self, cells).empty();
          },
          "other"_a, "Whether every live cell is in `other`.")
      .def(
          "issuperset",
          [](const World& self, const Iterable& other) {
            return is_superset(self, world_if_board(other.object));
          },
          "other"_a, "Whether every cell of `other` is live.")
      .def(
          "isdisjoint",
          [](const World& self, const Iterable& other) {
            return combined(std::bit_and{}, self, world_if_board(other.object)).empty();
          },
          "other"_a, "Whether no cell of `other` is live.");
}

}  // namespace

void bind_set_methods(nb::module_& module, WorldClass& world_class) {
  nb::class_<CellIterator>(module, "_CellIterator", nb::is_final())
      .def("__iter__", [](nb::handle self) { return Typed<iterator_name>{nb::borrow(self)}; })
      .def("__next__", [](CellIterator& self) {
        nb::object cell = self.next();
        // Throwing would take longer than listing a small world.
        if (!cell.is_valid()) PyErr_SetNone(PyExc_StopIteration);
        return Typed<const_name("tuple[int, int]")>{std::move(cell)};
      });
  world_class
      .def("__iter__",
           [](const World& self) { return Typed<iterator_name>{nb::cast(CellIterator{self})}; })
      .def("__contains__", holds, "cell"_a.none(),
           nb::sig("def __contains__(self, cell: object, /) -> bool"))
      .def("__len__", length)
      .def("__bool__", [](const World& self) { return !self.empty(); })
      .def("__hash__", frozenset_hash)
      .def(
          "copy", [](const World& self) { return self; }, "An equal world.");
  bind_comparisons(world_class);
  bind_operation(world_class, "or", "union", std::bit_or{},
                 "The cells of this world or of any other.");
  bind_operation(world_class, "and", "intersection", std::bit_and{},
                 "The cells of this world that are in all the others.");
  bind_operation(world_class, "sub", "difference", std::minus{},
                 "The cells of this world that are in none of the others.");
  bind_operation(world_class, "xor", "symmetric_difference", std::bit_xor{},
                 "The cells that are in this world or the other, and not in both.");
  nb::module_::import_("collections.abc").attr("Set").attr("register")(world_class);
}

}  // namespace lifelab::python
