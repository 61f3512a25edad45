#include "job/start.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <lifelab/census.hpp>
#include <lifelab/picture.hpp>
#include <lifelab/random.hpp>

#include "format/codecs/apgcode.hpp"
#include "format/detection/line_kinds.hpp"
#include "format/formats.hpp"
#include "format/names/builtin.hpp"
#include "format/names/own_patterns.hpp"
#include "format/soup.hpp"
#include "support/big_math.hpp"
#include "support/environment.hpp"
#include "support/file_error.hpp"
#include "support/limits.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

struct NamedPattern {
  std::string name;
  Pattern pattern;
};

bool is_pattern_text(std::string_view text) {
  return (looks_like_apgcode(text) && text.find('.') == std::string_view::npos) ||
         text.find('\n') != std::string_view::npos || as_rle_header(text) ||
         trim(text).ends_with('!') || runs_in_sentence(text) ||
         (text.find('$') != std::string_view::npos && is_rle_runs(text));
}

[[noreturn]] void refuse_unknown(const std::string& text, bool takes_paths) {
  const bool is_path = takes_paths && text.find_first_of("./") != std::string::npos;
  const auto guess = suggest_pattern(is_path ? std::filesystem::path{text}.stem().string() : text);
  const std::string advice = guess ? fmt::format("; did you mean {}?", *guess) : "";
  if (!takes_paths)
    throw Error(quote(text) + " is not a built-in pattern, an apgcode or RLE" + advice);
  if (!is_path) {
    throw Error(quote(text) + " is neither a file nor a built-in pattern" +
                (guess ? advice : "; 'lifelab list' shows the names"));
  }
  const FileError error = file_error("cannot read", text, ENOENT);
  throw FileError(error.what() + (guess ? "; did you mean the pattern " + *guess + "?" : ""),
                  error.code());
}

ReadAs read_as_of(const Start& start) { return ReadAs::named(start.read_as, start.width); }

/// Searches the pattern files in `sources` last, since they may hold a rule's only copy.
[[maybe_unused]] RuleLookup lookup_of(const Start& start,
                                      const std::vector<std::filesystem::path>& sources) {
  const auto embedded_rules = [sources] {
    std::vector<Rule> rules;
    for (const std::filesystem::path& file : sources) {
      try {
        if (std::filesystem::is_regular_file(file))
          rules.push_back(read_pattern(file_source(file), path_text(file), {}).world.rule());
      } catch (const std::runtime_error&) {
        continue;  // the error is reported when the file is read for its cells
      }
    }
    return rules;
  };
  return {start.known_rules, start.rules, embedded_rules};
}

/// The pattern that `text` names or contains, if any. No pattern file is read.
std::optional<NamedPattern> pattern_in_text(const std::string& text, const Start& start,
                                            const RuleLookup& lookup,
                                            const WarningHandler& on_warning) {
  if (const NameRow* row = find_name_row(text)) return NamedPattern{text, {world_of_row(*row)}};
  if (std::string_view name = text; consume(name, "soup:")) {
    const World world = soup(name);
    const SoupSymmetry symmetry = consume_symmetry(name);
    return NamedPattern{text, {.world = world, .frame = symmetry.frame(name)}};
  }
  if (std::string_view words = text; consume(words, "text:"))
    return NamedPattern{text, {lettering(words)}};
  if (!is_pattern_text(text)) return std::nullopt;
  const std::string name = "the pattern text";
  return NamedPattern{name, read_pattern(text_source(text), name, on_warning, start.rule, lookup,
                                         read_as_of(start))};
}

NamedPattern find_pattern(const Start& start, const Control& control) {
  const auto& text = std::get<std::string>(start.pattern);
  if constexpr (has_files) {
    const RuleLookup lookup = lookup_of(start, start.rule_sources);
    const auto read = [&](Source source, const std::string& name, const RuleLookup& rules) {
      return NamedPattern{name, read_pattern(std::move(source), name, control.on_warning,
                                             start.rule, rules, read_as_of(start))};
    };
    const auto read_file = [&](const std::filesystem::path& path) {
      return read(file_source(path), path_text(path), lookup.beside(path));
    };
    if (start.takes_paths && text == "-")
      return read(standard_input_source(), "standard input", lookup);
    std::error_code error;
    const auto status =
        start.takes_paths ? std::filesystem::status(text, error) : std::filesystem::file_status{};
    // A folder does not hide a name. Reading it, or a path that is denied, reports the cause.
    const bool is_folder = is_directory(status);
    if ((exists(status) && !is_folder) || error == std::errc::permission_denied)
      return read_file(text);
    if (auto found = pattern_in_text(text, start, lookup, control.on_warning))
      return std::move(*found);
    if (const auto own = find_own_pattern(text, control)) return read_file(*own);
    if (is_folder) return read_file(text);
  } else if (auto found = pattern_in_text(text, start, {start.known_rules}, control.on_warning)) {
    return std::move(*found);
  }
  refuse_unknown(text, start.takes_paths);
}

}  // namespace

GridChoice grid_named(std::string_view name) {
  if (to_lower(name) == "box") return Grid::Kind::box;
  if (to_lower(name) == "torus") return Grid::Kind::torus;
  return Grid{name};
}

Grid grid_for(const GridChoice& choice, std::int64_t width, std::int64_t height) {
  if (const auto* given = std::get_if<Grid>(&choice)) return *given;
  if (width == 0 || height == 0) throw Error("a grid cannot take the size of an empty rectangle");
  return {std::get<Grid::Kind>(choice), width, height};
}

RuleAndGrid Start::parse_rule(std::string_view text) const {
  const auto* name = std::get_if<std::string>(&pattern);
  if (std::error_code ignored; name == nullptr || !std::filesystem::is_regular_file(*name, ignored))
    return look_up_rule_and_grid(text, lookup_of(*this, rule_sources));
  std::vector<std::filesystem::path> sources = rule_sources;
  sources.emplace(sources.begin(), *name);
  return look_up_rule_and_grid(text, lookup_of(*this, sources).beside(*name));
}

Start Start::for_needle(const std::string& text, const World& world) {
  Start start{.pattern = text, .known_rules = {world.rule()}};
  if (world.rule().states() > 2 && !RuleDefinition::of(world.rule()).has_annotations())
    start.rule = world.rule();
  return start;
}

World place(Pattern pattern, const std::string& name, const Start& start,
            const WarningHandler& on_warning) {
  if (start.rule) pattern.world = pattern.world.with_rule(*start.rule);
  const GridChoice choice = start.grid.value_or(pattern.grid);
  if (const auto* grid = std::get_if<Grid>(&choice))
    return place_pattern(pattern, *grid, name, on_warning);
  const auto size = pattern.grid.is_finite() ? pattern.grid.window() : pattern.extent();
  if (!size || std::max(size->width, size->height) > limits::grid_side) {
    throw Error(
        fmt::format("{}: cannot size the grid from this pattern; give a size, as in "
                    "torus:64x64",
                    printable(name)));
  }
  // A grid sized to the pattern always moves it, so there is no warning.
  return place_pattern(pattern, grid_for(choice, size->width.to_int64(), size->height.to_int64()),
                       name, {});
}

std::optional<Start> former_start(Start start) {
  const Rule rule = std::exchange(start.rule, {}).value_or(Rule{});
  if (!std::holds_alternative<RandomFill>(start.pattern) || !background_is_live(rule, false))
    return std::nullopt;
  return start;
}

World make_world(const Start& start, const Control& control) {
  return with_control(control, [&] {
    if (const auto* fill = std::get_if<RandomFill>(&start.pattern)) {
      read_as_of(start).refuse_image_choices("the random pattern");
      const Grid grid = grid_for(start.grid.value_or(Grid{}), fill->width, fill->height);
      return random_world(fill->width, fill->height, fill->density, fill->seed,
                          {start.rule.value_or(Rule{}), grid});
    }
    NamedPattern found = find_pattern(start, control);
    if (!found.pattern.is_image) read_as_of(start).refuse_image_choices(found.name);
    return place(std::move(found.pattern), found.name, start, control.on_warning);
  });
}

}  // namespace lifelab
