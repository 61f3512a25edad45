// Worlds to and from NumPy's arrays and plain buffers. Rows are passed as bits, since NumPy
// packs any dtype and layout itself, and does so with vector instructions.
#include "arrays.hpp"

#include <cstring>

#include <fmt/core.h>

#include <lifelab/neighbors.hpp>
#include <lifelab/plot.hpp>

#include "bindings.hpp"
#include "cells.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

constexpr auto buffer_name = const_name("lifelab._types.Buffer");

World read_cells(nb::handle buffer, const Window& window, Packing packing, const Rule& rule,
                 const Grid& grid) {
  const Memory memory{buffer};
  return interruptible(true,
                       [&] { return from_buffer(memory.bytes(), window, rule, grid, {packing}); });
}

void write_cells(const World& world, nb::handle buffer, const Window& window, Packing packing) {
  const Memory memory{buffer, PyBUF_WRITABLE};
  LongCall call;

  call.run_unlocked([&] {
    with_control(call.polling(), [&] { to_buffer(world, window, memory.bytes(), {packing}); });
  });
}

Typed<array_name> to_numpy(const World& world, const std::optional<Window>& given,
                           const Typed<dtype_name>& dtype) {
  const Window window = given ? *given : default_window(world);
  buffer_size(window);  // refuses a window that is too large
  if (world.rule().states() > 2) {
    const nb::object bytes = package("_arrays", "zeros")(window.height, window.width);
    write_cells(world, bytes, window, Packing::bytes);
    return {package("_arrays", "widen")(bytes, dtype.object)};
  }
  const nb::object cells = package("_arrays", "zeros")(window.height, (window.width + 7) / 8);
  write_cells(world, cells, window, Packing::bits);
  return {package("_arrays", "unpack")(cells, window.width, dtype.object)};
}

World world_of_buffer(const Typed<buffer_name>& buffer, const Window& window, Packing packing,
                      const RuleAndGrid& rule, const GridChoice& grid) {
  const nb::object view = checked(PyMemoryView_FromObject(buffer.object.ptr()));
  const bool has_other_rows = nb::cast<int>(view.attr("ndim")) > 1 &&
                              from_python<BigInt>(view.attr("shape")[0]) != window.height;
  if (nb::cast<int>(view.attr("itemsize")) != 1 || has_other_rows)
    throw Error("the buffer must be bytes, in the window's rows; from_numpy takes any array");
  return read_cells(buffer.object, window, packing, rule.rule,
                    chosen_grid(rule, grid, window.width.to_int64(), window.height.to_int64()));
}

nb::bytearray buffer_of_world(const World& world, const std::optional<Window>& given,
                              Packing packing) {
  const Window window = given ? *given : default_window(world);
  const auto size = static_cast<Py_ssize_t>(buffer_size(window, packing));
  const nb::object buffer = checked(PyByteArray_FromStringAndSize(nullptr, size));
  write_cells(world, buffer, window, packing);
  return nb::borrow<nb::bytearray>(buffer);
}

/// `world` without the cells that are out of the range of `window`, unless edges could bring them
/// in.
World near_window(const World& world, const Window& window) {
  if (world.grid().kind() == Grid::Kind::torus) return world;
  const int range = world.rule().range();
  return world.cropped(
      {window.x - range, window.y - range, window.width + 2 * range, window.height + 2 * range});
}

/// For counts that may not fit a byte.
Typed<array_name> wide_counts_array(const World& world, const Window& window) {
  buffer_size(window);  // refuses a window that is too large
  const auto counts =
      interruptible(true, [=] { return neighbor_counts(near_window(world, window)); });
  const nb::object array = package("_arrays", "zeros")(window.height, window.width * sizeof(int));
  const Memory memory{array, PyBUF_WRITABLE};
  for (const auto& [cell, count] : counts) {
    if (!window.contains(cell)) continue;
    const BigInt place = (cell.y - window.y) * window.width + cell.x - window.x;
    std::memcpy(&memory.bytes()[place.to_int64() * sizeof count], &count, sizeof count);
  }
  return {array.attr("view")("intc")};
}

Typed<array_name> neighbor_counts_array(const Literal& cells, const std::optional<Window>& given) {
  const World& world = cells.world;
  const Window window = given ? *from_corner(cells.corner, given) : default_window(world);
  if (world.rule().range() > 1 || world.rule().is_weighted())
    return wide_counts_array(world, window);
  const auto counts = interruptible(buffer_size(window) > 1'000'000,
                                    [=] { return neighbor_counts_buffer(world, window); });
  const nb::object array = package("_arrays", "zeros")(window.height, window.width);
  std::ranges::copy(counts, Memory{array, PyBUF_WRITABLE}.bytes().begin());
  return {array};
}

Typed<array_name> populations(SteppingCall& call, const Literal& cells, const BigInt& generations,
                              const BigInt& step) {
  if (step < 1) throw Error(fmt::format("a step must be at least 1, not {}", brief(step)));
  const std::vector<Sample> series = call.run([&] {
    return population_series(cells.world, generations, {.step = step, .simulation = call.options},
                             call.control());
  });
  nb::list numbers;
  for (const Sample& sample : series) numbers.append(sample.population);
  return {package("_arrays", "integers")(numbers)};
}

}  // namespace

Offset top_left(const Grid& grid) { return {-(grid.width() / 2), -(grid.height() / 2)}; }

World from_numpy(const Typed<array_like_name>& array, const std::optional<Offset>& offset,
                 const RuleAndGrid& rule, const GridChoice& grid_choice) {
  const int states = rule.rule.states();
  const nb::object packed = package("_arrays", "pack")(array.object, states);
  const nb::object cells = packed[0];
  const auto width = nb::cast<std::int64_t>(packed[1]);
  const auto height = nb::cast<std::int64_t>(packed[2]);
  const Grid grid = chosen_grid(rule, grid_choice, width, height);
  const Offset corner = offset.value_or(top_left(grid));
  return read_cells(cells, {corner.dx, corner.dy, width, height},
                    states > 2 ? Packing::bytes : Packing::bits, rule.rule, grid);
}

Typed<array_name> as_array(nb::handle owner, nb::handle dtype, std::optional<bool> copy,
                           const std::function<nb::object()>& cells) {
  if (copy == false) throw Error("an array of these cells is always a copy");
  if (dtype.is_none()) return {cells()};
  if (dtype.equal(nb::handle{reinterpret_cast<PyObject*>(&PyBaseObject_Type)}))
    return {package("_arrays", "holding")(owner)};
  return {cells().attr("astype")(dtype)};
}

Grid grid_of_array(const std::optional<RuleAndGrid>& rule, const std::optional<GridChoice>& grid,
                   const GridChoice& usual, std::int64_t rows, std::int64_t columns) {
  if (rows < 1 || columns < 1) {
    throw Error(
        fmt::format("a board needs at least one row and column, not {} and {}", rows, columns));
  }
  const Grid chosen =
      !grid && rule && rule->grid
          ? *rule->grid
          : chosen_grid(rule.value_or(RuleAndGrid{}), grid.value_or(usual), columns, rows);
  if (chosen.width() == columns && chosen.height() == rows) return chosen;
  throw Error(
      fmt::format("the grid {0} does not fit the shape ({1}, {2}); give 'box', 'torus' or "
                  "a grid that is {2} wide and {1} high",
                  chosen.to_string(), rows, columns));
}

void bind_arrays(nb::module_& module, WorldClass& world_class) {
  bind_coordinates(world_class);
  world_class.def_static("from_numpy", from_numpy, "array"_a, "offset"_a = nb::none(),
                         nb::kw_only(), "rule"_a = "B3/S23", "grid"_a = "plane",
                         R"(The world whose live cells are the 1s of `array`, indexed [row, column].

It takes any layout and any bool or number dtype. Each item must be a state of the rule. Item [0, 0]
lies at `offset`, which by default is (0, 0) on the plane and the top-left cell of any other grid.
`grid` may be 'box' or 'torus' for one of the array's size.)");
  world_class.def("to_numpy", to_numpy, "window"_a = nb::none(), nb::kw_only(),
                  "dtype"_a = nb::none(),
                  R"(The cells in `window` as an array, indexed [row, column].

The default dtype is bool, or uint8 under a rule with more states, which the array then holds.
The default window is all of a finite grid, or else the bounds. It marks the live cells, also
where a live background makes the world hold the dead ones.)");
  world_class.def(
      "__array__",
      [](nb::pointer_and_handle<World> self, nb::handle dtype, std::optional<bool> copy) {
        return as_array(self.h, dtype, copy,
                        [&] { return to_numpy(*self.p, {}, {nb::none()}).object; });
      },
      "dtype"_a = nb::none(), "copy"_a = nb::none(), "`to_numpy()`, for np.asarray.");
  world_class.def_static(
      "from_buffer", world_of_buffer, "buffer"_a, "window"_a, nb::kw_only(), "packing"_a = "bytes",
      "rule"_a = "B3/S23", "grid"_a = "plane",
      "The world that has the cells of `buffer` in `window`, laid out as by `to_buffer`.");
  world_class.def(
      "to_buffer", buffer_of_world, "window"_a = nb::none(), nb::kw_only(), "packing"_a = "bytes",
      R"(The rows of `window` from the top, without NumPy. The other arguments are those of `to_numpy`.

packing: 'bytes' for a byte a cell, or 'bits' with the leftmost cell in the lowest bit and each
row starting a new byte.)");
  module.def("neighbor_counts_array", neighbor_counts_array, "world"_a, "window"_a = nb::none(),
             "The number of live neighbors of each cell in `window`, laid out as by `to_numpy`.\n\n"
             "It counts live cells under B0 too.");
  def_stepping(module, "population_series", populations, "generations",
               R"(The populations of `world` and of the `n` generations after it, as an array.

It holds every `step`-th generation, and the last. Its dtype is int64, or object if a population
needs more. On a finite grid it counts the live cells, under B0 too. The other keywords are those of
`run`.)",
               "world"_a, "n"_a, nb::kw_only(), "step"_a = 1);
}

}  // namespace lifelab::python
