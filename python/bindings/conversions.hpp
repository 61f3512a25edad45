// Converts values between C++ and Python. A wrong argument raises an error that says what is wrong
// with it, instead of nanobind's list of signatures.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/board.hpp>
#include <lifelab/buffer.hpp>
#include <lifelab/census.hpp>
#include <lifelab/names.hpp>
#include <lifelab/start.hpp>

namespace lifelab::python {

namespace nb = nanobind;
using namespace nb::literals;
using nb::detail::const_name;
using nb::detail::io_name;

/// A specialisation has the `name` of the type in the stubs, and `from` or `to` Python or both.
template <typename T>
struct Conversion {};

template <typename T>
concept Converted = requires { Conversion<T>::name; };

template <typename T>
T from_python(nb::handle object) {
  return Conversion<T>::from(object);
}

template <typename T>
nb::object to_python(const T& value) {
  if constexpr (Converted<T>) {
    return Conversion<T>::to(value);
  } else {
    return nb::cast(value, nb::rv_policy::copy);
  }
}

/// Takes ownership of the result of a Python C API call, or throws its error.
nb::object checked(PyObject* result);
/// Drops the pending Python error, unless it is one like `KeyboardInterrupt`, which is thrown.
void clear_error();
/// Raises `KeyboardInterrupt` after Ctrl-C, for loops that hold the GIL.
void check_signals();
/// Raises `TypeError` with "expected `wanted`, not `given`".
[[noreturn]] void refuse(nb::handle given, std::string_view wanted);
/// A name from one of the package's Python files, such as `package("_records", "Window")`.
nb::object package(const char* file, const char* name);

/// An instance of a class in `_records.py`.
template <typename... Fields>
nb::object record(const char* name, const Fields&... fields) {
  return package("_records", name)(to_python(fields)...);
}

/// The `T` in an instance of its class; null for other objects. One that `__new__` has made and
/// `__init__` has not filled raises `TypeError`.
template <typename T>
const T* instance(nb::handle object) {
  if (!nb::isinstance<T>(object)) return nullptr;
  if (!nb::inst_ready(object)) throw nb::type_error("the object was never initialised");
  return nb::inst_ptr<T>(object);
}

/// A parameter that takes an instance of `T`, or an equivalent: a set of pairs for a `World`,
/// text for a `Rule` or a `Grid`.
template <typename T>
struct Like : T {};

/// A parameter that takes an integer in the range of `T`.
template <typename T>
struct Whole {
  T value;
  operator T() const { return value; }
};

/// The grid for a pattern of this size. Throws `Error` if `rule` has a suffix and `choice` is
/// neither that grid nor the plane.
Grid chosen_grid(const RuleAndGrid& rule, const GridChoice& choice, std::int64_t width,
                 std::int64_t height);

/// A parameter or result that stays a Python object, with `Name` as its type in the stubs.
template <auto Name>
struct Typed {
  nb::object object;
};

// clang-format off
#define LIFELAB_CONVERSION(Type, accepted, returned)          \
  template <>                                                 \
  struct Conversion<Type> {                                   \
    static constexpr auto name = io_name(accepted, returned); \
    static Type from(nb::handle object);                      \
    static nb::object to(const Type& value);                  \
  }

/// Converts a result `it` to the class of the same name in `_records.py`, given its fields.
#define LIFELAB_RECORD(Type, ...)                                               \
  template <>                                                                   \
  struct Conversion<Type> {                                                     \
    static constexpr auto name = const_name("lifelab._records." #Type);         \
    static nb::object to(const Type& it) { return record(#Type, __VA_ARGS__); } \
  }

/// An enumeration is a string in Python, with a type of the same name in `_types.py`.
#define LIFELAB_ENUM(Type, parse)                                                             \
  template <>                                                                                 \
  struct Conversion<Type> {                                                                   \
    static constexpr auto name = const_name("lifelab._types." #Type);                         \
    static Type from(nb::handle object) { return parse(from_python<std::string>(object)); }   \
    static nb::object to(const auto& it) { return to_python(std::string{to_string(it)}); }    \
  }
// clang-format on

/// nanobind converts a plain `bool` or `double` itself. These are for one that may be `None`.
template <>
inline double from_python<double>(nb::handle object) {
  double number = 0;
  if (!nb::try_cast(object, number)) refuse(object, "a number");
  return number;
}

template <>
inline bool from_python<bool>(nb::handle object) {
  const int truth = PyObject_IsTrue(object.ptr());
  if (truth < 0) throw nb::python_error();
  return truth != 0;
}

LIFELAB_CONVERSION(BigInt, "typing.SupportsIndex", "int");
LIFELAB_CONVERSION(std::string, "str", "str");
LIFELAB_CONVERSION(std::filesystem::path, "lifelab._types.Path", "");
LIFELAB_CONVERSION(Cell, "lifelab._types.Pair", "tuple[int, int]");
LIFELAB_CONVERSION(SoupSize, "lifelab._types.Pair | int | str", "tuple[int, int]");
LIFELAB_CONVERSION(Offset, "lifelab._types.Pair", "tuple[int, int]");
LIFELAB_CONVERSION(Window, "lifelab._types.WindowLike", "lifelab._records.Window");
LIFELAB_CONVERSION(Info, "lifelab._records.Info", "lifelab._records.Info");
LIFELAB_ENUM(Axis, axis_named);
LIFELAB_ENUM(Engine, engine_named);
LIFELAB_ENUM(Format, format_named);
LIFELAB_ENUM(View, view_named);
LIFELAB_ENUM(Theme, theme_named);
LIFELAB_CONVERSION(Packing, "lifelab._types.Packing", "");
LIFELAB_CONVERSION(GridChoice, "Grid | str", "");
LIFELAB_CONVERSION(RuleAndGrid, "Rule | str", "");
LIFELAB_CONVERSION(Like<World>, "lifelab._types.Cells", "");
LIFELAB_CONVERSION(Like<Rule>, "Rule | str", "");
LIFELAB_CONVERSION(Like<Grid>, "Grid | str", "");

/// The window of two `range` objects.
Window window_of_ranges(nb::handle xs, nb::handle ys);
/// Whether `object` is a sequence of `size` items, and not text.
bool is_sequence_of(nb::handle object, Py_ssize_t size);
/// A number for a message, with the middle of a long one left out.
std::string brief(const BigInt& number);
/// Throws `Error` unless `value` is from `least` to `most`.
void check_range(const BigInt& value, const BigInt& least, const BigInt& most);

template <typename T>
struct Conversion<Whole<T>> {
  static constexpr auto name = const_name("typing.SupportsIndex");
  static Whole<T> from(nb::handle object) {
    if (T value{}; PyLong_CheckExact(object.ptr()) && nb::try_cast(object, value)) return {value};
    check_range(from_python<BigInt>(object), std::numeric_limits<T>::min(),
                std::numeric_limits<T>::max());
    return {nb::cast<T>(checked(PyNumber_Index(object.ptr())))};
  }
};

template <auto Name>
struct Conversion<Typed<Name>> {
  static constexpr auto name = Name;
  static Typed<Name> from(nb::handle object) { return {nb::borrow(object)}; }
  static nb::object to(const Typed<Name>& value) { return value.object; }
};

template <typename T>
struct Conversion<std::optional<T>> {
  static constexpr auto name = nb::detail::make_caster<T>::Name + const_name(" | None");
  static std::optional<T> from(nb::handle object) {
    return object.is_none() ? std::nullopt : std::optional{from_python<T>(object)};
  }
  static nb::object to(const std::optional<T>& value) {
    return value ? to_python(*value) : nb::none();
  }
};

template <typename T>
struct Conversion<std::vector<T>> {
  static constexpr auto name =
      const_name("list[") + nb::detail::make_caster<T>::Name + const_name("]");
  static nb::object to(const std::vector<T>& values) {
    nb::list list;
    for (const T& value : values) {
      check_signals();  // a list of millions takes seconds
      list.append(to_python(value));
    }
    return list;
  }
};

template <typename Key, typename Value>
struct Conversion<std::map<Key, Value>> {
  static constexpr auto name = const_name("dict[") + nb::detail::make_caster<Key>::Name +
                               const_name(", ") + nb::detail::make_caster<Value>::Name +
                               const_name("]");
  static nb::object to(const std::map<Key, Value>& values) {
    nb::dict dict;
    for (const auto& [key, value] : values) dict[to_python(key)] = to_python(value);
    return dict;
  }
};

LIFELAB_RECORD(ObjectCount, it.apgcode, it.name, it.count, it.samples, it.period, it.speed,
               it.population);

}  // namespace lifelab::python

namespace nanobind::detail {

/// nanobind adds `| None` to a parameter itself.
template <typename T>
struct remove_opt_mono<std::optional<T>> : remove_opt_mono<T> {};

/// Matches any argument, and converts it only as the function is called, where it may throw.
template <typename T>
struct ConvertingCaster {
  using Value = T;
  template <typename>
  using Cast = T;
  // NOLINTNEXTLINE(readability-identifier-naming): nanobind's name
  static constexpr auto Name = lifelab::python::Conversion<T>::name;

  bool from_python(handle object, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    source = object;
    return true;
  }

  explicit operator T() { return lifelab::python::from_python<T>(source); }

  static handle from_cpp(const T& value, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    try {
      return lifelab::python::to_python(value).release();
    } catch (python_error& error) {
      error.restore();
    } catch (const std::bad_alloc&) {
      PyErr_NoMemory();
    }
    return {};
  }

  handle source;
};

template <typename T>
  requires(lifelab::python::Converted<T> && !std::is_enum_v<T>)
struct type_caster<T, int> : ConvertingCaster<T> {};

/// Enumerations are strings in Python. This has the form of nanobind's own caster, to take
/// priority.
template <typename T>
  requires lifelab::python::Converted<T>
struct type_caster<T, enable_if_t<std::is_enum_v<T>>> : ConvertingCaster<T> {};

}  // namespace nanobind::detail
