// When no overload fits a call, nanobind raises a `TypeError` that dumps every signature, and has
// no hook to change it. So each function's entry point, which is CPython's vectorcall slot, is
// wrapped.
#include <string_view>
#include <unordered_map>
#include <utility>

#include "bindings.hpp"

// This needs Python.h first.
#include <structmember.h>

namespace lifelab::python {
namespace {

/// The entry point that each wrapped function had. It changes only during the import.
std::unordered_map<PyObject*, vectorcallfunc>& entry_points() {
  static std::unordered_map<PyObject*, vectorcallfunc> points;
  return points;
}

PyObject* call_and_explain(PyObject* function, PyObject* const* arguments, std::size_t count,
                           PyObject* keywords) {
  PyObject* const result = entry_points()[function](function, arguments, count, keywords);
  if (result != nullptr || PyErr_ExceptionMatches(PyExc_TypeError) == 0) return result;
  nb::python_error error;
  try {
    package("_argument_errors", "reword")(error.value(), nb::handle{function});
    error.restore();
  } catch (nb::python_error& interruption) {
    interruption.restore();
  }
  return nullptr;
}

void wrap_entry_point(nb::handle function) {
  const auto* member =
      static_cast<const PyMemberDef*>(PyType_GetSlot(Py_TYPE(function.ptr()), Py_tp_members));
  for (; member != nullptr && member->name != nullptr; ++member) {
    if (std::string_view{member->name} != "__vectorcalloffset__") continue;
    auto& entry = *reinterpret_cast<vectorcallfunc*>(reinterpret_cast<char*>(function.ptr()) +
                                                     member->offset);
    if (entry != call_and_explain)
      entry_points()[function.ptr()] = std::exchange(entry, call_and_explain);
  }
}

}  // namespace

void reword_argument_errors(nb::handle scope) {
  for (const nb::handle item : scope.attr("__dict__").attr("items")()) {
    const auto name = from_python<std::string>(item[0]);
    // Operators have their own errors, and should stay fast.
    if (name.starts_with("__") && name != "__init__" && name != "__new__") continue;
    const nb::object member = item[1];
    const std::string type = nb::type_name(member.type()).c_str();
    if (type == "nanobind.nb_func" || type == "nanobind.nb_method") wrap_entry_point(member);
    if (nb::type_check(member)) reword_argument_errors(member);
  }
}

}  // namespace lifelab::python
