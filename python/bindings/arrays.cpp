// Worlds to and from NumPy. Rows cross as packed bits: NumPy packs any dtype and layout itself.
#include <cstring>

#include <lifelab/plot.hpp>

#include "bindings.hpp"
#include "long_call.hpp"
#include "render/framing.hpp"
#include "render/raster.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/bands.hpp"
#include "world/builder.hpp"
#include "world/crop.hpp"
#include "world/placement.hpp"

namespace lifelab::python {
namespace {

constexpr auto array_like_name = const_name("numpy.typing.ArrayLike");
constexpr auto dtype_name = const_name("numpy.typing.DTypeLike");
constexpr auto array_name = const_name("numpy.typing.NDArray[typing.Any]");

Quadtree tree_of_rows(LongCall& call, std::string_view bytes, std::size_t stride) {
  QuadtreeBuilder builder;
  for (std::int64_t y = 0; !bytes.empty(); ++y, bytes.remove_prefix(stride)) {
    if (y % leaf_size == 0) call.poll();
    for (std::size_t at = 0; at < stride; at += sizeof(Word)) {
      Word cells = 0;
      std::memcpy(&cells, bytes.data() + at, std::min(sizeof(Word), stride - at));
      builder.add_word(static_cast<std::int64_t>(at / sizeof(Word)), y, cells);
    }
  }
  return builder.finish();
}

World from_numpy(const Typed<array_like_name>& array, const std::optional<Offset>& offset,
                 const Like<Rule>& rule, const GridChoice& grid_choice) {
  const nb::object packed = package("_arrays", "pack")(array.object);
  const auto bytes = nb::cast<nb::bytes>(packed[0]);
  const auto width = nb::cast<std::int64_t>(packed[1]);
  const Grid grid = chosen_grid(grid_choice, width, nb::cast<std::int64_t>(packed[2]));
  const Offset corner = offset.value_or(Offset{-(grid.width() / 2), -(grid.height() / 2)});
  const std::string_view rows{bytes.c_str(), bytes.size()};
  LongCall call;
  return call.run([&] {
    const Quadtree cells = tree_of_rows(call, rows, (width + 7) / 8).moved(corner.dx, corner.dy);
    check_inside(cells, grid);
    return with_cells(World{}.with_rule(rule).on(grid), cells);
  });
}

Window array_window(const World& world, const std::optional<Window>& given) {
  Window window = given ? *given : default_window(world);
  check_window(window);
  if (std::max({window.width, window.height, window.width * window.height}) >
      limits::bitmap_cells) {
    throw Error(fmt::format("an array of {}x{} cells is too large; choose a smaller window",
                            abbreviate(window.width.to_string()),
                            abbreviate(window.height.to_string())));
  }
  return window;
}

/// A new array of zeros, and its memory.
std::pair<nb::object, std::uint8_t*> zeros(const BigInt& rows, const BigInt& columns) {
  const nb::object array = package("_arrays", "zeros")(rows, columns);
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_CONTIG) != 0) throw nb::python_error();
  auto* const memory = static_cast<std::uint8_t*>(buffer.buf);
  PyBuffer_Release(&buffer);  // nobody else has the array yet, so its memory stays where it is
  return {array, memory};
}

Typed<array_name> to_numpy(const World& world, const std::optional<Window>& given,
                           const Typed<dtype_name>& dtype) {
  const Window window = array_window(world, given);
  const std::size_t stride = (low_word(window.width) + 7) / 8;
  const auto packed = zeros(window.height, stride);
  LongCall call;
  call.run_unlocked([&] {
    const Quadtree cells = crop(cells_of(world), window);
    if (!cells.root) return;
    for_each_row(cells, window, [&](std::uint64_t y, std::span<const Word> row) {
      call.poll();
      std::memcpy(packed.second + y * stride, row.data(), stride);
    });
  });
  return {package("_arrays", "unpack")(packed.first, window.width, dtype.object)};
}

Typed<array_name> neighbor_counts_array(const Like<World>& world,
                                        const std::optional<Window>& given) {
  const Window window = array_window(world, given);
  const Raster raster = abandonable(window.width * window.height > 1'000'000,
                                    [=] { return rasterize(world, window, 0, View::neighbors); });
  const auto counts = zeros(window.height, window.width);
  LongCall{}.run_unlocked([&] {
    std::ranges::transform(raster.pixels, counts.second, [](Ink any) {
      return any >= ink::neighbors ? any - ink::neighbors : 0;
    });
  });
  return {counts.first};
}

Typed<array_name> populations(Stepping& call, const Like<World>& world, const BigInt& generations,
                              const BigInt& step) {
  if (step < 1) throw Error(fmt::format("a step must be at least 1, not {}", step));
  const std::vector<Sample> series = call.run([&] {
    return population_series(world, generations, {.step = step, .simulation = call.options},
                             call.stop(), call.on_progress());
  });
  nb::list numbers;
  for (const Sample& sample : series) numbers.append(sample.population);
  return {package("_arrays", "integers")(numbers)};
}

}  // namespace

void bind_arrays(nb::module_& module, WorldClass& world_class) {
  world_class.def_static(
      "from_numpy", from_numpy, "array"_a, "offset"_a = nb::none(), nb::kw_only(),
      "rule"_a = "B3/S23", "grid"_a = "plane",
      R"(The world whose live cells are the non-zero items of `array`, indexed [row, column].

It takes any layout and any bool or number dtype, but no NaN. Item [0, 0] lies at `offset`, which
by default is (0, 0) on the plane and the top-left cell of any other grid. `grid` may be 'box' or
'torus' for one of the array's size.)");
  world_class.def("to_numpy", to_numpy, "window"_a = nb::none(), nb::kw_only(), "dtype"_a = "bool",
                  "The cells in `window` as an array, indexed [row, column].\n\n"
                  "The default window is all of a finite grid, or else the bounds.");
  module.def("neighbor_counts_array", neighbor_counts_array, "world"_a, "window"_a = nb::none(),
             "The number of live neighbors of each cell in `window`, laid out as by `to_numpy`.");
  def_stepping(module, "population_series", populations, "generations",
               R"(The populations of `world` and of the `n` generations after it, as an array.

It holds every `step`-th generation, and the last. Its dtype is int64, or object if a population
needs more. The other keywords are those of `run`.)",
               "world"_a, "n"_a, nb::kw_only(), "step"_a = 1);
}

}  // namespace lifelab::python
