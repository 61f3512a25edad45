// The state of a pickled World is a stored format, which every later release must read:
//
//     (1, rule, grid, generation, (name, author, comments), level, x, y, nodes)
//
// The rule is its `to_text`. The last four are a `SerializedCells`.
#include <fmt/core.h>

#include <lifelab/serialize.hpp>

#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

constexpr int format_version = 1;

[[noreturn]] void refuse_damaged() { throw Error("the pickled world is damaged"); }

nb::object reduce(const World& world) {
  const SerializedCells cells =
      interruptible(is_large(world), [world] { return serialize(world); });
  const nb::tuple state = nb::make_tuple(
      format_version, world.rule().to_text(), world.grid().to_string(), world.generation(),
      nb::tuple{to_python(world.info())}, cells.level, cells.corner.dx, cells.corner.dy,
      checked(PyBytes_FromStringAndSize(cells.nodes.data(), std::ssize(cells.nodes))));
  return nb::make_tuple(nb::module_::import_("copyreg").attr("__newobj__"),
                        nb::make_tuple(nb::type<World>()), state);
}

void restore(nb::pointer_and_handle<World> self, const nb::tuple& state) {
  if (state.size() == 0) refuse_damaged();
  if (const auto version = from_python<BigInt>(state[0]); version != format_version) {
    throw Error(fmt::format("the world was pickled in format {}; upgrade lifelab to read it",
                            version.to_string()));
  }
  if (state.size() != 9 || !nb::isinstance<nb::bytes>(state[8])) refuse_damaged();
  const auto nodes = nb::borrow<nb::bytes>(state[8]);
  const SerializedCells cells{from_python<Whole<int>>(state[5]),
                              {from_python<BigInt>(state[6]), from_python<BigInt>(state[7])},
                              {nodes.c_str(), nodes.size()}};
  const World empty = World{}
                          .with_rule(deserialize_rule(from_python<std::string>(state[1])))
                          .on(from_python<Like<Grid>>(state[2]))
                          .with_generation(from_python<BigInt>(state[3]))
                          .with_info(from_python<Info>(state[4]));
  new (self.p) World{LongCall{}.run([&] { return empty.with_cells_of(deserialize(cells)); })};
  if (empty.grid().kind() == Grid::Kind::box) package("_unpickled", "note_unpickled")(self.h);
}

}  // namespace

void bind_pickling(WorldClass& world_class) {
  world_class.def("__reduce__", reduce, nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"))
      .def("__setstate__", restore,
           nb::sig("def __setstate__(self, state: tuple[typing.Any, ...], /) -> None"))
      .def("__copy__", [](const World& self) { return self; })
      .def("__deepcopy__", [](const World& self, nb::handle /*memo*/) { return self; });
}

}  // namespace lifelab::python
