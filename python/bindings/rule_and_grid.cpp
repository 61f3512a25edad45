#include <array>

#include <fmt/core.h>

#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

std::string whole_text(const Rule& rule) { return rule.to_text(); }
std::string whole_text(const Grid& grid) { return grid.to_string(); }

/// A value that is constructed from text and pickled as text.
template <typename T>
nb::class_<T> bind_spelled(nb::module_& module, const char* name, const char* usual,
                           const char* doc) {
  return nb::class_<T>(module, name, nb::is_final(), doc)
      .def(
          "__init__", [](T* self, const Like<T>& text) { new (self) T{text}; }, "text"_a = usual)
      .def("__str__", &T::to_string)
      .def("__repr__",
           [name](const T& self) { return fmt::format("{}('{}')", name, self.to_string()); })
      .def(
          "__eq__", [](const T& self, const T& other) { return self == other; }, nb::is_operator(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](const T& self) { return std::hash<T>{}(self); })
      .def(
          "__reduce__",
          [](const T& self) {
            return nb::make_tuple(nb::type<T>(), nb::make_tuple(whole_text(self)));
          },
          nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"));
}

constexpr auto counts_name = const_name("collections.abc.Iterable[typing.SupportsIndex]");

Rule rule_of_counts(const Typed<counts_name>& birth, const Typed<counts_name>& survival) {
  const auto set_of = [](nb::handle numbers) {
    std::multiset<int> counts;
    // A mask or a mapping of bools would be misread as counts.
    if (nb::hasattr(numbers, "keys")) refuse(numbers, "numbers of neighbors");
    for (const nb::handle number : numbers) {
      if (PyBool_Check(number.ptr())) refuse(number, "a number of neighbors");
      counts.insert(from_python<Whole<int>>(number));
    }
    if (counts.size() > 2 && *counts.rbegin() <= 1)
      throw Error("expected numbers of neighbors, not a mask; pass np.flatnonzero(mask)");
    return std::set<int>{counts.begin(), counts.end()};
  };
  return Rule::from_counts(set_of(birth.object), set_of(survival.object));
}

Rule rule_of_table(const Typed<const_name("collections.abc.Iterable[object]")>& states) {
  std::bitset<512> table;
  std::size_t block = 0;
  for (const nb::handle state : states.object) {
    if (block == table.size()) throw Error("a rule's table has 512 entries, and this one has more");
    const bool is_live = state.equal(nb::int_(1));
    if (!is_live && !state.equal(nb::int_(0))) refuse(state, "0, 1 or a bool");
    table[block++] = is_live;
  }
  if (block != table.size())
    throw Error(fmt::format("a rule's table has 512 entries, not {}", block));
  return Rule::from_table(table);
}

Typed<const_name("frozenset[int]")> frozen_counts(const std::set<int>& counts) {
  return {checked(PyFrozenSet_New(to_python(std::vector(counts.begin(), counts.end())).ptr()))};
}

void bind_counts(nb::class_<Rule>& rule_class) {
  rule_class
      .def_static(
          "from_counts", rule_of_counts, "birth"_a, "survival"_a,
          "The rule in which a cell is born, or survives, with these numbers of live neighbors.")
      .def_static(
          "from_index", [](Whole<std::int64_t> index) { return Rule::from_index(index); },
          "index"_a,
          "One of the 2**18 Life-like rules.\n\nBit n of `index` is birth with n live neighbors, "
          "and "
          "bit 9 + n is survival, so Life is 6152.")
      .def_prop_ro(
          "is_life_like", &Rule::is_life_like,
          "Whether it has two states and depends only on how many of 8 neighbors are live.")
      .def_prop_ro("index", &Rule::index,
                   "The inverse of `from_index`. Raises ValueError unless the rule is Life-like.")
      .def_prop_ro(
          "birth", [](const Rule& self) { return frozen_counts(self.birth()); },
          "The numbers of live neighbors with which a cell is born.\n\n"
          "Raises ValueError if the neighbors' positions, weights or states matter too.")
      .def_prop_ro(
          "survival", [](const Rule& self) { return frozen_counts(self.survival()); },
          "Like `birth`, for a live cell. It never counts the cell itself.");
}

std::string kind_of(const Grid& grid) {
  constexpr std::array names{"plane", "box", "torus", "klein-bottle", "cross-surface", "sphere"};
  return names.at(static_cast<std::size_t>(grid.kind()));
}

void bind_rule(nb::module_& module) {
  auto rule_class = bind_spelled<Rule>(
      module, "Rule", "B3/S23",
      "A rule such as 'B36/S23', 'B2-a/S12', '345/2/4', 'LifeHistory' or 'WireWorld'.\n\n"
      "It may also be the name or the text of one of Golly's rule files. Functions that take a "
      "Rule also take its text.");
  bind_counts(rule_class);
  rule_class
      .def_static(
          "from_file",
          [](const std::filesystem::path& path) {
            return interruptible(true, [path] { return Rule::from_file(path); });
          },
          "path"_a, "Reads one of Golly's .rule files. Raises OSError or ParseError.")
      .def_prop_ro("states", &Rule::states, "How many states a cell can have, from 2 to 256.")
      .def_prop_ro("range", &Rule::range, "How far away a cell's furthest neighbors are.")
      .def("to_text", &Rule::to_text,
           "Text that `Rule` reads on any machine: its rule file, or else its name.")
      .def_static("from_table", rule_of_table, "table"_a,
                  "The rule whose `next_state(block)` is `table[block]`, for 512 blocks.")
      .def(
          "next_state",
          [](const Rule& self, const BigInt& block) {
            check_range(block, 0, 511);
            return self.next_state(static_cast<unsigned>(block.to_int64()));
          },
          "block"_a,
          "Whether the centre of a block is live in the next generation.\n\n"
          "The nine bits of `block`, from the highest down, are its cells in reading order.");
}

}  // namespace

void bind_rule_and_grid(nb::module_& module) {
  bind_rule(module);
  using Side = Whole<std::int64_t>;
  bind_spelled<Grid>(module, "Grid", "plane",
                     "The surface that cells live on: 'plane', 'box:30x20', 'torus:30x20', or one "
                     "of Golly's suffixes.\n\nA finite grid's top-left cell is (-(width // 2), "
                     "-(height // 2)). Functions that take a Grid also take its text.")
      .def_static("plane", &Grid::plane, "The infinite plane.")
      .def_static(
          "box", [](Side width, Side height) { return Grid::box(width, height); }, "width"_a,
          "height"_a, "A rectangle with nothing but dead cells beyond its edges.")
      .def_static(
          "torus", [](Side width, Side height) { return Grid::torus(width, height); }, "width"_a,
          "height"_a, "A rectangle whose opposite edges are joined.")
      .def_prop_ro("kind", kind_of, "plane, box, torus, klein-bottle, cross-surface or sphere.")
      .def_prop_ro("width", &Grid::width, "0 means infinite.")
      .def_prop_ro("height", &Grid::height, "0 means infinite.")
      .def_prop_ro("is_finite", &Grid::is_finite, "Whether both sides are finite.")
      .def_prop_ro("window", &Grid::window, "All the cells of a finite grid.")
      .def("__contains__", &Grid::contains, "cell"_a);
  module.def("_grid_for", grid_for, "grid"_a, "width"_a, "height"_a);
}

}  // namespace lifelab::python
