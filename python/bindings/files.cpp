// Pattern files and pattern text.
#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

/// It is converted late, since it may name a file in one of the folders.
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

The content tells the format. `rule` replaces the file's own, even one that lifelab does not know.
`rules` is a folder with .rule files. If the lines could mean two things, `read_as` says which:
'pairs' (x and y), 'board', or 'board:X' with X as the live mark. Raises OSError or ParseError.

It also reads a PNG or JPEG image, with dark as live, scaled to `width` cells across. By default an
image with two shades keeps its size, and any other is scaled down to fit 256x256. A `read_as` of
'drawing' keeps its lines and 'photo' its shades; the default depends on the image.)");
  module.def("from_text", read_text, "text"_a, nb::kw_only(), "rule"_a = nb::none(),
             "rules"_a = nb::none(), "read_as"_a = nb::none(),
             "Reads a pattern from text in any format that `load` reads, or from an apgcode.");
  module.def("save", save_file, "world"_a, "path"_a, "format"_a = nb::none(),
             "Writes a pattern file in the format that its extension names, gzipped after .gz.\n\n"
             "The file appears whole or not at all. Life 1.06 and CSV leave out the rule and the "
             "grid, with a warning.");
  module.def("to_text", write_text, "world"_a, "format"_a = "rle", "What `save` would write.");
}

}  // namespace lifelab::python
