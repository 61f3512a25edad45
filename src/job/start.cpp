#include "job/start.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <lifelab/census.hpp>
#include <lifelab/random.hpp>

#include "format/builtin.hpp"
#include "format/codecs/apgcode.hpp"
#include "format/detection/line_kinds.hpp"
#include "format/formats.hpp"
#include "format/soup.hpp"
#include "support/big_math.hpp"
#include "support/file_error.hpp"
#include "support/limits.hpp"
#include "world/random.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

struct Named {
  std::string name;
  Pattern pattern;
};

/// A folder called `glider` does not hide the built-in pattern.
bool is_file(const std::string& text) {
  std::error_code error;
  const auto status = std::filesystem::status(text, error);
  if (error == std::errc::permission_denied) return true;  // so that reading it names the cause
  return std::filesystem::exists(status) &&
         !(std::filesystem::is_directory(status) && find_builtin(text));
}

bool is_pattern_text(std::string_view text) {
  return (looks_like_apgcode(text) && text.find('.') == std::string_view::npos) ||
         text.find('\n') != std::string_view::npos || as_rle_header(text) ||
         trim(text).ends_with('!') || runs_in_sentence(text) ||
         (text.find('$') != std::string_view::npos && is_rle_runs(text));
}

[[noreturn]] void refuse_unknown(const std::string& text) {
  const auto guess = near_miss(std::filesystem::path{text}.stem().string(), builtin_names());
  if (text.find_first_of("./") != std::string::npos) {
    const FileError error = file_error("cannot read", text, ENOENT);
    throw FileError(
        error.what() + (guess ? fmt::format("; did you mean the built-in {}?", *guess) : ""),
        error.code());
  }
  throw Error(
      fmt::format("{} is neither a file nor a built-in pattern; {}", quote(text),
                  guess ? fmt::format("did you mean {}?", *guess) : "'lifelab list' names those"));
}

/// The pattern that `text` names or spells, if it does. No file is read.
std::optional<Named> pattern_in_text(const std::string& text, const Start& start,
                                     const WarningHandler& on_warning) {
  if (const auto world = find_builtin(text)) return Named{text, {*world}};
  if (std::string_view name = text; consume(name, "soup:")) {
    const World world = soup(name);
    const SoupSymmetry& symmetry = consume_symmetry(name);
    return Named{text, {.world = world, .frame = symmetry.frame(name)}};
  }
  if (!is_pattern_text(text)) return std::nullopt;
  const std::string name = "the pattern text";
  return Named{name, read_pattern(text_source(text), name, on_warning, start.rule, start.lookup,
                                  start.read_as)};
}

Named find_pattern(const Start& start, const WarningHandler& on_warning) {
  const auto& text = std::get<std::string>(start.pattern);
  const auto read = [&](std::unique_ptr<Source> source, const std::string& name,
                        const RuleLookup& lookup) {
    return Named{
        name, read_pattern(std::move(source), name, on_warning, start.rule, lookup, start.read_as)};
  };
  if (text == "-") return read(standard_input_source(), "standard input", start.lookup);
  if (is_file(text)) return read(file_source(text), text, start.lookup.beside(text));
  if (auto found = pattern_in_text(text, start, on_warning)) return std::move(*found);
  refuse_unknown(text);
}

Grid grid_for(const Start& start, const Pattern& pattern, const std::string& name) {
  if (const auto* given = std::get_if<Grid>(&start.grid)) return *given;
  const auto* kind = std::get_if<Grid::Kind>(&start.grid);
  if (kind == nullptr) return pattern.grid;
  const auto size = pattern.grid.is_finite() ? pattern.grid.window() : pattern.extent();
  if (!size || std::max(size->width, size->height) > limits::grid_side) {
    throw Error(fmt::format(
        "{}: the pattern has no size that a grid could take; give one, as in torus:64x64",
        printable(name)));
  }
  return {*kind, size->width.to_int64(), size->height.to_int64()};
}

}  // namespace

Window random_frame(const RandomFill& fill, const Start& start) {
  const auto* grid = std::get_if<Grid>(&start.grid);
  return random_frame_on(grid != nullptr ? *grid : Grid::plane(), fill.width, fill.height);
}

World place(Pattern pattern, const std::string& name, const Start& start,
            const WarningHandler& on_warning) {
  if (start.rule) pattern.world = pattern.world.with_rule(*start.rule);
  // A grid that is cut to the pattern's size is bound to move it.
  const bool is_fitted = std::holds_alternative<Grid::Kind>(start.grid);
  return place_pattern(pattern, grid_for(start, pattern, name), name,
                       is_fitted ? WarningHandler{} : on_warning);
}

std::optional<Start> former_start(Start start) {
  const Rule rule = std::exchange(start.rule, {}).value_or(Rule{});
  if (!std::holds_alternative<RandomFill>(start.pattern) || !background_is_live(rule, false))
    return std::nullopt;
  return start;
}

World make_world(const Start& start, const WarningHandler& on_warning) {
  if (const auto* fill = std::get_if<RandomFill>(&start.pattern)) {
    const Window frame = random_frame(*fill, start);
    const World cells = random_world(fill->width, fill->height, fill->density, fill->seed,
                                     {.rule = start.rule.value_or(Rule{})});
    return place({.world = cells.moved(frame.x, frame.y), .frame = frame}, random_name, start,
                 on_warning);
  }
  Named found = find_pattern(start, on_warning);
  return place(std::move(found.pattern), found.name, start, on_warning);
}

World make_world_without_files(const Start& start, const WarningHandler& on_warning) {
  const auto& text = std::get<std::string>(start.pattern);
  if (auto found = pattern_in_text(text, start, on_warning))
    return place(std::move(found->pattern), found->name, start, on_warning);
  const auto guess = near_miss(text, builtin_names());
  throw Error(fmt::format("{} is not a built-in pattern, an apgcode or RLE{}", quote(text),
                          guess ? fmt::format("; did you mean {}?", *guess) : ""));
}

}  // namespace lifelab
