#include "common/options/input.hpp"

#include <random>

#include <fmt/core.h>

#include <lifelab/rule_and_grid.hpp>

#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "format/formats.hpp"
#include "job/names.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

RandomFill parse_random(const Cell& size, const Arguments& arguments) {
  const auto seed = arguments.get("--seed", parse_seed);
  return {.width = size.x,
          .height = size.y,
          .density = arguments.get("--density", parse_density).value_or(RandomFill{}.density),
          .seed = seed ? *seed : std::random_device{}()};
}

std::filesystem::path parse_folder(const std::string& text) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(text, ignored)) throw Error(quote(text) + " is not a folder");
  return text;
}

/// The rule of each file that the options name, since it may hold that rule's only copy.
std::vector<Rule> rules_in(const std::vector<std::string>& files) {
  std::vector<Rule> rules;
  for (const std::string& file : files) {
    try {
      if (std::filesystem::is_regular_file(file))
        rules.push_back(read_pattern(file_source(file), file, {}).world.rule());
    } catch (const std::runtime_error&) {
      continue;  // a fault is reported when the file is read for its cells
    }
  }
  return rules;
}

/// `options` name the files whose own rules are tried last.
RuleLookup rule_lookup(const Arguments& arguments, std::initializer_list<const char*> options) {
  std::vector<std::string> files;
  for (const char* option : options) files.push_back(arguments.text(option).value_or(""));
  RuleLookup lookup{.last_resort = [files] { return rules_in(files); }};
  if (const auto folder = arguments.get("--rules", parse_folder)) lookup.folders.push_back(*folder);
  return lookup;
}

}  // namespace

std::optional<RuleAndGrid> given_rule(const Arguments& arguments) {
  const std::string pattern = arguments.text("PATTERN").value_or("");
  std::error_code ignored;
  const bool is_file = std::filesystem::is_regular_file(pattern, ignored);
  RuleLookup lookup = rule_lookup(arguments, {"PATTERN", "--checkpoint"});
  if (is_file) lookup = lookup.beside(pattern);
  return arguments.get("--rule", [&](auto text) { return look_up_rule_and_grid(text, lookup); });
}

Options input_options() {
  return {
      {"PATTERN", "",
       "A file, - for standard input, a built-in name, an apgcode, soup:NAME or RLE text"},
      {"--random", "WxH", "Start from random cells instead of a pattern"},
      {"--density", "D", "The share of random cells that are live (default 0.5)"},
      {"--seed", "N", "Which random cells (default: drawn, and reported)"},
      {"--rule", "RULE", "B36/S23, 345/2/4, WireWorld, B3/S23:T30,20 ... (default: the pattern's)"},
      {"--rules", "DIR", "A folder in which to look for .rule files"},
      {"--read-as", "FORM",
       "If a file could be either: pairs (x y on each line), board, or board:X with X live"},
      {"--grid", "GRID",
       "plane, box:WxH or torus:WxH; box or torus alone takes the pattern's size"},
  };
}

Start parse_start(const Arguments& arguments) {
  Start start;
  const auto pattern = arguments.text("PATTERN");
  if (const auto size = arguments.get("--random", parse_size)) {
    if (pattern)
      throw UsageError(
          fmt::format("give either a pattern ({}) or --random, not both", quote(*pattern)));
    start.pattern = parse_random(*size, arguments);
  } else if (!pattern) {
    throw UsageError(
        "a pattern is missing: give a file, a name from 'lifelab list', or --random WxH");
  } else if (arguments.has("--density") || arguments.has("--seed")) {
    throw UsageError("--density and --seed go with --random");
  } else {
    start.pattern = *pattern;
  }
  if (const auto grid = arguments.get("--grid", grid_named)) start.grid = *grid;
  start.read_as = arguments.get("--read-as", ReadAs::named).value_or(ReadAs{});
  start.lookup = rule_lookup(arguments, {"--checkpoint"});
  if (const auto given = given_rule(arguments)) {
    start.rule = given->rule;
    if (given->grid && arguments.has("--grid") && start.grid != GridChoice{*given->grid}) {
      throw UsageError("--grid and the suffix of --rule name different grids; give one of them");
    }
    if (given->grid) start.grid = *given->grid;
  }
  return start;
}

std::optional<std::uint64_t> seed_of(const Start& start) {
  const auto* fill = std::get_if<RandomFill>(&start.pattern);
  return fill != nullptr ? std::optional{fill->seed} : std::nullopt;
}

void note_drawn_seed(const Start& start, const Arguments& arguments) {
  if (const auto seed = seed_of(start); seed && !arguments.has("--seed")) {
    messages(arguments, "note")(fmt::format("--seed {} gives these cells again", *seed));
  }
}

}  // namespace lifelab::cli
