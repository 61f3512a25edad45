#include <lifelab/version.hpp>

#include "bindings.hpp"

namespace lifelab::python {
namespace {

void raise(nb::handle exception) { PyErr_SetObject(exception.type().ptr(), exception.ptr()); }

void raise_error(const std::exception_ptr& exception) {
  const auto message = [](const Error& error) {
    // Messages name the command's options, so replace those with Python's keywords.
    nb::object text = to_python(std::string{error.what()});
    for (const auto& [option, keyword] :
         {std::pair{" --read-as ", " read_as="}, {" --rule ", " rule="}})
      text = text.attr("replace")(option, keyword);
    return text;
  };
  try {
    std::rethrow_exception(exception);
  } catch (const ParseError& error) {
    raise(record("ParseError", message(error), error.file(), error.line(), error.column()));
  } catch (const FileError& error) {
    // The errno turns this into FileNotFoundError, PermissionError and so on.
    raise(nb::handle{PyExc_OSError}(error.code().value(), message(error)));
  } catch (const IndexError& error) {
    raise(nb::handle{PyExc_IndexError}(message(error)));
  } catch (const MemoryError& error) {
    raise(nb::handle{PyExc_MemoryError}(message(error)));
  } catch (const Error& error) {
    raise(nb::handle{PyExc_ValueError}(message(error)));
  }
}

/// Ctrl-C takes priority over the error. It can also interrupt the Python code that makes the
/// exception.
void translate_error(const std::exception_ptr& exception, void* /*payload*/) {
  try {
    if (PyErr_CheckSignals() == 0) raise_error(exception);
  } catch (nb::python_error& error) {
    error.restore();
  }
}

}  // namespace
}  // namespace lifelab::python

NB_MODULE(_core, module) {
  using namespace lifelab::python;
  // Daemon threads and notebooks keep objects until exit, which is not a leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_error);
  module.def("_version", [] { return std::string{lifelab::version()}; });
  module.def(
      "instruction_set", [] { return std::string{lifelab::instruction_set()}; },
      "The instruction set that the engines use: avx512, avx2, sse2, neon or portable.\n\n"
      "The environment variable LIFELAB_ISA forces one.");
  bind_rule_and_grid(module);
  WorldClass world_class = bind_world(module);
  bind_set_methods(module, world_class);
  bind_pickling(world_class);
  bind_arrays(module, world_class);
  bind_board(module);
  bind_batch(module);
  bind_patterns(module);
  bind_drawables(module);
  bind_files(module);
  bind_simulation(module);
  bind_analysis(module);
  bind_census(module);
  bind_survey(module);
  bind_find(module);
  bind_search(module);
  bind_collisions(module);
  bind_figures(module, world_class);
  bind_editor(module);
  reword_argument_errors(module);
}
