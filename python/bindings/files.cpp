// Pattern files and pattern text.
#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

/// `load_options` converts this argument, since it may name a rule file in one of the folders.
constexpr auto late_rule_name = const_name("Rule | str");

/// A rule file is searched for in `beside`, the pattern's folder, and then in `folder`.
LoadOptions load_options(nb::handle rule, const std::optional<std::filesystem::path>& folder,
                         const std::optional<std::string>& read_as,
                         const std::optional<std::filesystem::path>& beside = {}) {
  LoadOptions options{.read_as = read_as.value_or("")};
  if (folder) options.rules.push_back(*folder);
  if (rule.is_none()) return options;
  std::vector<std::filesystem::path> folders = options.rules;
  if (beside) folders.insert(folders.begin(), beside->empty() ? "." : *beside);
  const RuleAndGrid given = nb::isinstance<nb::str>(rule)
                                ? parse_rule_and_grid(from_python<std::string>(rule), folders)
                                : from_python<RuleAndGrid>(rule);
  options.rule = given.rule;
  options.grid = given.grid;
  return options;
}

World load_file(const std::filesystem::path& path, const Typed<late_rule_name>& rule,
                const std::optional<std::filesystem::path>& rules,
                const std::optional<std::string>& read_as,
                const std::optional<Whole<std::int64_t>>& width) {
  LongCall call;
  LoadOptions options = load_options(rule.object, rules, read_as, path.parent_path());
  if (width) options.width = width->value;
  return call.run([&] { return load(path, options, call.control()); });
}

World read_text(const std::string& text, const Typed<late_rule_name>& rule,
                const std::optional<std::filesystem::path>& rules,
                const std::optional<std::string>& read_as) {
  LongCall call;
  const LoadOptions options = load_options(rule.object, rules, read_as);
  return call.run([&] { return from_text(text, options, call.control()); });
}

void save_file(const Like<World>& world, const std::filesystem::path& path,
               std::optional<Format> format) {
  LongCall call;
  call.run_unlocked([&] { save(world, path, format, call.control()); });
}

std::string write_text(const Like<World>& world, Format format) {
  if (format == Format::pbm) throw Error("PBM is not text; write it to a file with save()");
  LongCall call;
  return call.run([&] { return to_text(world, format, call.control()); });
}

}  // namespace

void bind_files(nb::module_& module) {
  module.def(
      "load", load_file, "path"_a, nb::kw_only(), "rule"_a = nb::none(), "rules"_a = nb::none(),
      "read_as"_a = nb::none(), "width"_a = nb::none(),
      R"(Reads a pattern file: RLE, macrocell, plaintext, Life 1.0x, PBM or CSV, gzipped or not.

The format is detected from the content. Raises OSError or ParseError. A PNG or JPEG image works
too, with dark as live.

rule: replaces the file's rule, even if lifelab does not know that one.
rules: a folder of .rule files.
read_as: how to read an ambiguous file: as 'pairs' of x and y, as a 'board', or as 'board:X', where
    X marks a live cell. For an image, 'drawing' keeps its lines and 'photo' keeps its shades.
width: scales an image to this many cells across. By default an image with two shades keeps its
    size, and any other is scaled down to fit 256x256.)");
  module.def("from_text", read_text, "text"_a, nb::kw_only(), "rule"_a = nb::none(),
             "rules"_a = nb::none(), "read_as"_a = nb::none(),
             "Reads a pattern from text in any format that `load` reads, or from an apgcode.");
  module.def("save", save_file, "world"_a, "path"_a, "format"_a = nb::none(),
             R"(Writes a pattern file. The extension selects the format, and .gz compresses it.

A failed write leaves no partial file. Life 1.06 and CSV cannot store a rule or grid, so you get a
warning if one is lost.)");
  module.def("to_text", write_text, "world"_a, "format"_a = "rle",
             "Returns the text that `save` would write.");
}

}  // namespace lifelab::python
