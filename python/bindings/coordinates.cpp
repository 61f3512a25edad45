// Worlds to and from arrays of (x, y) pairs, and SciPy's sparse matrices.
#include <algorithm>
#include <map>

#include "arrays.hpp"
#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

constexpr auto sparse_name = const_name("typing.Any");

static_assert(sizeof(Cell) == 2 * sizeof(std::int64_t));

World read_pairs(nb::handle xy, nb::handle states, const Rule& rule, const Grid& grid) {
  const Memory pairs{package("_coordinates", "pairs")(xy)};
  const std::span cells{reinterpret_cast<const Cell*>(pairs.bytes().data()),
                        pairs.bytes().size() / sizeof(Cell)};
  const Memory values{states.is_none()
                          ? nb::bytes{""}
                          : package("_coordinates", "states")(states, cells.size(), rule.states())};
  return interruptible(true, [&] { return from_coordinates(cells, rule, grid, values.bytes()); });
}

Typed<array_name> write_pairs(const World& world) {
  const std::vector<Cell> cells = interruptible(true, [&] { return coordinates(world); });
  const nb::object array = package("_arrays", "zeros")(cells.size(), sizeof(Cell));
  std::ranges::copy(cells, reinterpret_cast<Cell*>(Memory{array, PyBUF_WRITABLE}.bytes().data()));
  return {array.attr("view")("int64")};
}

World from_pairs(const Typed<array_like_name>& xy, const Typed<array_like_name>& states,
                 const RuleAndGrid& rule, const GridChoice& grid) {
  return read_pairs(xy.object, states.object, rule.rule, chosen_grid(rule, grid, 0, 0));
}

// Under a live background a matrix marks the live cells, as an array does. It is then not sparse,
// and goes through one.

World from_sparse(const Typed<sparse_name>& matrix, const std::optional<Offset>& offset,
                  const RuleAndGrid& rule, const GridChoice& grid_choice) {
  const nb::object entries = package("_coordinates", "entries")(matrix.object);
  const Grid grid = chosen_grid(rule, grid_choice, nb::cast<std::int64_t>(entries[2]),
                                nb::cast<std::int64_t>(entries[3]));
  const World empty = World{}.with_rule(rule.rule).on(grid);
  if (empty.background_is_live()) return from_numpy({matrix.object}, offset, rule, grid_choice);
  const World cells = read_pairs(nb::object{entries[0]}, nb::object{entries[1]}, rule.rule, {});
  return empty.with_cells_of(cells.moved(offset.value_or(top_left(grid))));
}

Typed<sparse_name> to_sparse(const World& world, const std::optional<Window>& given,
                             const Typed<dtype_name>& dtype) {
  const Window window = given ? *given : default_window(world);
  if (!window.width.fits_int64() || !window.height.fits_int64())
    throw Error("a side of a sparse matrix must be below 2^63; choose a smaller window");
  const auto parts = interruptible(true, [&] {
    World inside = world.cropped(window);
    if (world.background_is_live()) {
      std::vector<std::uint8_t> bits(buffer_size(window, Packing::bits));
      to_buffer(world, window, bits, {Packing::bits});
      inside = from_buffer(bits, window, {}, {}, {Packing::bits});
    }
    std::map<int, World> by_state;
    for (const auto& [state, count] : inside.populations())
      by_state[state] = inside.in_state(state).places().moved(-window.x, -window.y);
    return by_state;
  });
  nb::dict arrays;
  for (const auto& [state, part] : parts) arrays[nb::int_(state)] = write_pairs(part).object;
  const bool is_bool = dtype.object.is_none() && world.rule().states() == 2;
  return {package("_coordinates", "sparse")(arrays, window.width, window.height,
                                            is_bool ? nb::str{"bool"} : dtype.object)};
}

}  // namespace

void bind_coordinates(WorldClass& world_class) {
  world_class.def_static("from_coordinates", from_pairs, "xy"_a, "states"_a = nb::none(),
                         nb::kw_only(), "rule"_a = "B3/S23", "grid"_a = "plane",
                         R"(The world whose cells are the (x, y) rows of an array of shape (n, 2).

`states` is each cell's state, or one for all; the default is 1. A cell that is listed twice gets
the higher state. For NumPy's (row, column) pairs, pass `np.argwhere(array)[:, ::-1]`.)");
  world_class.def("coordinates", write_pairs,
                  R"(The cells as an int64 array of (x, y) rows, in reading order.

For the cells of one state, use `world.in_state(state).coordinates()`. Under a live background these
are the dead cells, which the world stores, whereas `to_sparse` marks the live ones.)");
  world_class.def_static("from_sparse", from_sparse, "matrix"_a, "offset"_a = nb::none(),
                         nb::kw_only(), "rule"_a = "B3/S23", "grid"_a = "plane",
                         "Like `from_numpy`, for a SciPy sparse matrix or array in any format.");
  world_class.def("to_sparse", to_sparse, "window"_a = nb::none(), nb::kw_only(),
                  "dtype"_a = nb::none(),
                  "Like `to_numpy`, but returns a `scipy.sparse.coo_array`. It needs SciPy.");
}

}  // namespace lifelab::python
