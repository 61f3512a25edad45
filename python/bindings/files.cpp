// `load`, `save` and their kin.
#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

LoadOptions load_options(LongCall& call, const std::optional<RuleAndGrid>& rule) {
  if (!rule) return {.on_warning = call.on_warning()};
  return {rule->rule, rule->grid, call.on_warning()};
}

World load_file(const std::filesystem::path& path, const std::optional<RuleAndGrid>& rule) {
  LongCall call;
  return call.run(
      [&] { return load_with(path, load_options(call, rule), call.stop(), call.on_progress()); });
}

World read_text(const std::string& text, const std::optional<RuleAndGrid>& rule) {
  LongCall call;
  return call.run([&] {
    return from_text_with(text, load_options(call, rule), call.stop(), call.on_progress());
  });
}

void save_file(const Like<World>& world, const std::filesystem::path& path,
               std::optional<Format> format) {
  LongCall call;
  call.run_unlocked([&] {
    save_with(world, path, {format, call.on_warning()}, call.stop(), call.on_progress());
  });
}

std::string write_text(const Like<World>& world, Format format) {
  if (format == Format::pbm) throw Error("PBM is not text; write it to a file with save()");
  LongCall call;
  return call.run([&] {
    return to_text_with(world, {format, call.on_warning()}, call.stop(), call.on_progress());
  });
}

}  // namespace

void bind_files(nb::module_& module) {
  module.def(
      "load", load_file, "path"_a, nb::kw_only(), "rule"_a = nb::none(),
      R"(Reads a pattern file: RLE, macrocell, plaintext, Life 1.0x, PBM or CSV, gzipped or not.

The content tells the format. `rule` takes the place of the file's own, even of one that lifelab
does not know. Raises OSError or ParseError.)");
  module.def("from_text", read_text, "text"_a, nb::kw_only(), "rule"_a = nb::none(),
             "Reads a pattern from text in any format that `load` reads, or from an apgcode.");
  module.def("save", save_file, "world"_a, "path"_a, "format"_a = nb::none(),
             "Writes a pattern file in the format that its extension names, gzipped after .gz.\n\n"
             "The file appears whole or not at all. A format that cannot hold the world's rule or "
             "grid gives a warning.");
  module.def("to_text", write_text, "world"_a, "format"_a = "rle", "What `save` would write.");
}

}  // namespace lifelab::python
