// What the bindings of arrays, boards and batches share.
#pragma once

#include "conversions.hpp"

namespace lifelab::python {

inline constexpr auto array_like_name = const_name("numpy.typing.ArrayLike");
inline constexpr auto dtype_name = const_name("numpy.typing.DTypeLike");
inline constexpr auto array_name = const_name("numpy.typing.NDArray[typing.Any]");

/// The memory of an object with the buffer protocol, which stays in place while this lives.
class Memory {
 public:
  explicit Memory(nb::handle object, int flags = PyBUF_SIMPLE) {
    if (PyObject_GetBuffer(object.ptr(), &view_, flags) != 0) throw nb::python_error();
  }
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory() { PyBuffer_Release(&view_); }

  [[nodiscard]] std::span<std::uint8_t> bytes() const {
    return {static_cast<std::uint8_t*>(view_.buf), static_cast<std::size_t>(view_.len)};
  }

 private:
  Py_buffer view_{};
};

/// Where an array's first item lies by default: (0, 0) on the plane.
Offset top_left(const Grid& grid);

World from_numpy(const Typed<array_like_name>& array, const std::optional<Offset>& offset,
                 const RuleAndGrid& rule, const GridChoice& grid_choice);

/// Implements NumPy's `__array__`. An array of objects gets `owner` itself and not its cells.
Typed<array_name> as_array(nb::handle owner, nb::handle dtype, std::optional<bool> copy,
                           const std::function<nb::object()>& cells);

/// The grid that the keywords `rule` and `grid` give to an array, or else `usual`. Throws `Error`
/// if it has another size.
Grid grid_of_array(const std::optional<RuleAndGrid>& rule, const std::optional<GridChoice>& grid,
                   const GridChoice& usual, std::int64_t rows, std::int64_t columns);

}  // namespace lifelab::python
