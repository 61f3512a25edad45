#include "common/options/input.hpp"

#include <random>

#include <fmt/core.h>

#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "format/codecs/apgcode.hpp"
#include "format/pattern.hpp"
#include "support/limits.hpp"
#include "support/platform/files.hpp"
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

std::string parse_read_as(const std::string& text) {
  ReadAs::named(text);
  return text;
}

std::int64_t parse_image_width(const std::string& text) {
  const std::int64_t width = parse_number<std::int64_t>(text).value_or(0);
  if (width >= 1 && width <= limits::photo_side) return width;
  throw Error(fmt::format("expected 1 to {} cells, not {}", limits::photo_side, quote(text)));
}

/// The pattern as it was typed, and the places to look for its rule.
Start start_with_rule_places(const Arguments& arguments) {
  Start start{.pattern = arguments.text("PATTERN").value_or("")};
  if (const auto folder = arguments.get("--rules", parse_folder)) start.rules = {*folder};
  if (const auto checkpoint = arguments.text("--checkpoint")) start.rule_sources = {*checkpoint};
  return start;
}

/// An apgcode has no rule, so one that is copied from another rule's census opens under Life. Its
/// prefix gives its period, which shows the mistake. Huge objects are not checked.
bool is_apgcode_of_another_rule(std::string_view text, const World& world) {
  if (!looks_like_apgcode(text) || text.find_first_of("./") != nowhere) return false;
  const int period =
      text[1] == 's' ? 1 : parse_number<int>(text.substr(2, text.find('_') - 2)).value_or(0);
  if (world.empty() || world.grid().is_finite() || world.population() * period > 100'000)
    return false;
  const World later = run(world, period, {.threads = 1});
  if (later.empty()) return true;
  const Window from = *world.bounds();
  const Window to = *later.bounds();
  return later != world.moved(to.x - from.x, to.y - from.y);
}

}  // namespace

std::optional<RuleAndGrid> given_rule(const Arguments& arguments) {
  const Start start = start_with_rule_places(arguments);
  return arguments.get("--rule", [&](const std::string& text) { return start.parse_rule(text); });
}

Options input_options() {
  return {
      {"PATTERN", "",
       "A file, - for standard input, a built-in name, an apgcode, soup:NAME, text:WORD or RLE "
       "text"},
      {"--random", "WxH", "Start from random cells instead of a pattern"},
      {"--density", "D", "The fraction of random cells that are live (default 0.5)"},
      {"--seed", "N", "Seed for --random (default: picked at random and printed)"},
      {"--rule", "RULE", "B36/S23, 345/2/4, WireWorld, B3/S23:T30,20 ... (default: the pattern's)"},
      {"--rules", "DIR", "A folder to search for .rule files"},
      {"--read-as", "FORM",
       "How to read an ambiguous file: pairs (x y per line), board, or board:X (X is live); "
       "or an image: drawing or photo"},
      {"--width", "N", "Scale a PNG or JPEG image to N cells across; dark is live"},
      {"--grid", "GRID",
       "plane, box:WxH or torus:WxH; box or torus alone takes the pattern's size"},
  };
}

Start parse_start(const Arguments& arguments) {
  Start start = start_with_rule_places(arguments);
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
    throw UsageError("--density and --seed need --random");
  }
  start.grid = arguments.get("--grid", grid_named);
  start.read_as = arguments.get("--read-as", parse_read_as).value_or("");
  start.width = arguments.get("--width", parse_image_width);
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

World open_start(const Start& start, const Control& control) {
  World world = make_world(start, control);
  const auto* text = std::get_if<std::string>(&start.pattern);
  if (text != nullptr && !start.rule && is_apgcode_of_another_rule(*text, world)) {
    control.on_warning(
        fmt::format("{} does not repeat under {} as its prefix says; give its --rule", quote(*text),
                    world.rule().to_string()));
  }
  return world;
}

World load_start(const Start& start, const SteppingOptions& options) {
  const auto* name = std::get_if<std::string>(&start.pattern);
  Control waiting;
  if (name != nullptr && (*name == "-" || platform::is_device_or_pipe(*name)))
    waiting = options.limit_for("reading " + (*name == "-" ? "standard input" : printable(*name)));
  waiting.on_warning = options.on_warning;
  return open_start(start, waiting);
}

}  // namespace lifelab::cli
