#include "conversions.hpp"

#include <fmt/core.h>

static_assert(SIZEOF_VOID_P == sizeof(void*), "Python's headers are set up for another word size");

namespace lifelab::python {
namespace {

/// Halves the number until it fits a word. Decimal text would hit Python's limit on digits.
BigInt big_int_of(const nb::object& integer) {
  int overflow = 0;
  const long long small = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
  if (overflow == 0) return small;
  const auto half = nb::cast<std::size_t>(integer.attr("bit_length")()) / 2;
  const nb::object high = integer >> nb::int_(half);
  return (big_int_of(high) << half) + big_int_of(integer - (high << nb::int_(half)));
}

std::pair<BigInt, BigInt> start_and_length(nb::handle range) {
  if (!PyRange_Check(range.ptr())) refuse(range, "a range");
  if (from_python<BigInt>(range.attr("step")) != 1) {
    throw Error("the ranges of a window must have a step of 1");
  }
  const auto start = from_python<BigInt>(range.attr("start"));
  return {start, std::max<BigInt>(from_python<BigInt>(range.attr("stop")) - start, 0)};
}

template <typename T>
Like<T> instance_or_text(nb::handle object, std::string_view wanted) {
  if (const T* value = instance<T>(object)) return {*value};
  if (!nb::isinstance<nb::str>(object)) refuse(object, wanted);
  return {T{from_python<std::string>(object)}};
}

}  // namespace

nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

void clear_error() {
  if (PyErr_ExceptionMatches(PyExc_Exception) == 0) throw nb::python_error();
  PyErr_Clear();
}

void refuse(nb::handle given, std::string_view wanted) {
  const nb::object shown = nb::module_::import_("reprlib").attr("repr")(given);
  const auto line = from_python<std::string>(nb::str(" ").attr("join")(shown.attr("split")()));
  throw nb::type_error(fmt::format("expected {}, not {}", wanted, line).c_str());
}

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

nb::object package(const char* file, const char* name) {
  const nb::str path{(std::string{"lifelab."} + file).c_str()};
  // An import statement takes longer than most of the calls that come here.
  const nb::object loaded = nb::steal(PyImport_GetModule(path.ptr()));
  return (loaded.is_valid() ? loaded : checked(PyImport_Import(path.ptr()))).attr(name);
}

bool is_sequence_of(nb::handle object, Py_ssize_t size) {
  PyObject* const raw = object.ptr();
  if (PySequence_Check(raw) == 0 || PyUnicode_Check(raw) || PyBytes_Check(raw)) return false;
  const Py_ssize_t length = PySequence_Size(raw);
  if (length < 0) clear_error();
  return length == size;
}

std::string brief(const BigInt& number) {
  std::string digits = number.to_string();
  return digits.size() > 40 ? digits.replace(20, digits.size() - 30, "...") : digits;
}

void check_range(const BigInt& value, const BigInt& least, const BigInt& most) {
  if (value >= least && value <= most) return;
  throw Error(fmt::format("expected an integer from {} to {}, not {}", brief(least), brief(most),
                          brief(value)));
}

Grid chosen_grid(const RuleAndGrid& rule, const GridChoice& choice, std::int64_t width,
                 std::int64_t height) {
  if (!rule.grid) return grid_for(choice, width, height);
  if (choice == GridChoice{Grid::plane()} || choice == GridChoice{*rule.grid}) return *rule.grid;
  throw Error("the grid is given twice, once as the rule's suffix");
}

Window window_of_ranges(nb::handle xs, nb::handle ys) {
  const auto [x, width] = start_and_length(xs);
  const auto [y, height] = start_and_length(ys);
  return {x, y, width, height};
}

BigInt Conversion<BigInt>::from(nb::handle object) {
  if (PyIndex_Check(object.ptr()) == 0) refuse(object, "an integer");
  return big_int_of(checked(PyNumber_Index(object.ptr())));
}

nb::object Conversion<BigInt>::to(const BigInt& value) {
  if (value.fits_int64()) return checked(PyLong_FromLongLong(value.to_int64()));
  const std::size_t half = value.bit_width() / 2;
  const BigInt high = value >> half;
  return (to(high) << nb::int_(half)) + to(value - (high << half));
}

std::string Conversion<std::string>::from(nb::handle object) {
  if (!nb::isinstance<nb::str>(object)) refuse(object, "a string");
  Py_ssize_t size = 0;
  const char* const text = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
  if (text == nullptr) throw nb::python_error();
  return {text, static_cast<std::size_t>(size)};
}

nb::object Conversion<std::string>::to(const std::string& value) {
  return checked(PyUnicode_DecodeUTF8(value.data(), std::ssize(value), "replace"));
}

std::filesystem::path Conversion<std::filesystem::path>::from(nb::handle object) {
  PyObject* bytes = nullptr;
  if (PyUnicode_FSConverter(object.ptr(), &bytes) == 0) throw nb::python_error();
  return nb::steal<nb::bytes>(bytes).c_str();
}

Offset Conversion<Offset>::from(nb::handle object) {
  if (!is_sequence_of(object, 2)) refuse(object, "a pair of integers");
  return {from_python<BigInt>(object[0]), from_python<BigInt>(object[1])};
}

nb::object Conversion<Offset>::to(const Offset& value) {
  return nb::make_tuple(to_python(value.dx), to_python(value.dy));
}

Cell Conversion<Cell>::from(nb::handle object) {
  const auto [x, y] = from_python<Offset>(object);
  return {x.to_int64(), y.to_int64()};
}

nb::object Conversion<Cell>::to(const Cell& value) { return nb::make_tuple(value.x, value.y); }

Window Conversion<Window>::from(nb::handle object) {
  if (is_sequence_of(object, 2) && PyRange_Check(nb::object{object[0]}.ptr())) {
    return window_of_ranges(object[0], object[1]);
  }
  if (!is_sequence_of(object, 4) || PyRange_Check(object.ptr())) {
    refuse(object, "a window: (x, y, width, height), or a pair of ranges");
  }
  const auto part = [&](int index) { return from_python<BigInt>(object[index]); };
  return {part(0), part(1), part(2), part(3)};
}

nb::object Conversion<Window>::to(const Window& value) {
  return record("Window", value.x, value.y, value.width, value.height);
}

Info Conversion<Info>::from(nb::handle object) {
  if (!is_sequence_of(object, 3)) refuse(object, "an Info");
  Info info{from_python<std::string>(object[0]), from_python<std::string>(object[1])};
  const nb::object comments = object[2];
  if (nb::isinstance<nb::str>(comments)) refuse(comments, "a tuple of comments");
  for (const nb::handle comment : comments) {
    info.comments.push_back(from_python<std::string>(comment));
  }
  return info;
}

nb::object Conversion<Info>::to(const Info& value) {
  return record("Info", value.name, value.author, nb::tuple{to_python(value.comments)});
}

Packing Conversion<Packing>::from(nb::handle object) {
  if (!nb::isinstance<nb::str>(object)) refuse(object, "a string");
  const auto word = from_python<std::string>(object.attr("lower")());
  if (word != "bytes" && word != "bits") throw Error("the packing must be 'bytes' or 'bits'");
  return word == "bits" ? Packing::bits : Packing::bytes;
}

GridChoice Conversion<GridChoice>::from(nb::handle object) {
  if (nb::isinstance<nb::str>(object)) return grid_named(from_python<std::string>(object));
  return Grid{from_python<Like<Grid>>(object)};
}

RuleAndGrid Conversion<RuleAndGrid>::from(nb::handle object) {
  if (nb::isinstance<nb::str>(object)) return parse_rule_and_grid(from_python<std::string>(object));
  return {from_python<Like<Rule>>(object)};
}

Like<Rule> Conversion<Like<Rule>>::from(nb::handle object) {
  return instance_or_text<Rule>(object, "a Rule, or text such as 'B36/S23'");
}

Like<Grid> Conversion<Like<Grid>>::from(nb::handle object) {
  return instance_or_text<Grid>(object, "a Grid, or text such as 'torus:30x20'");
}

}  // namespace lifelab::python
