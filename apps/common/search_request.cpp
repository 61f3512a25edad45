#include "common/search_request.hpp"

#include <utility>

#include <fmt/core.h>

#include "common/options/input.hpp"
#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

int search_number(const BigInt& number) {
  if (number < -1'000'000 || number > 1'000'000) throw Error("the number is far too large");
  return static_cast<int>(number.to_int64());
}

int parse_search_count(std::string_view text) { return search_number(parse_positive_count(text)); }

std::pair<int, int> parse_search_box(std::string_view text) {
  const Cell size = parse_size(text);
  return {search_number(size.x), search_number(size.y)};
}

Cell parse_search_move(std::string_view text) {
  const Offset move = parse_offset(text);
  return {search_number(move.dx), search_number(move.dy)};
}

std::pair<int, int> parse_search_part(std::string_view text) {
  const auto fields = split(text, '/');
  const int part = parse_number<int>(fields.front()).value_or(0);
  const int parts = parse_number<int>(fields.back()).value_or(0);
  if (fields.size() == 2 && part >= 1 && part <= parts) return {part, parts};
  throw Error(quote(text) + " is not a part such as 3/8, counting from 1");
}

decltype(SearchRequest::query) parse_search_query(const Arguments& arguments) {
  const std::string kind = name_key(arguments.text("KIND").value_or(""));
  const auto needed = [&](const std::string& name, const char* example, auto parse) {
    if (const auto value = arguments.get(name, parse)) return *value;
    throw UsageError(fmt::format("{} is missing, as in {} {}", name, name, example));
  };
  if (kind == "complete") {
    arguments.forbid({"--speed", "--width", "--symmetry", "--box", "--move", "--cells",
                      "--checkpoint", "--part"},
                     "is not for 'search complete'");
    if (!arguments.has("PATTERN")) throw UsageError("give the fragment to complete");
    CompletionQuery query;
    query.period = arguments.get("--period", parse_search_count).value_or(query.period);
    if (const auto margin = arguments.get("--margin", parse_count))
      query.margin = search_number(*margin);
    return query;
  }
  arguments.forbid({"--margin", "--read-as"}, "is only for 'search complete'");
  if (kind == "spaceship") {
    arguments.forbid({"--period", "--box", "--move", "--cells"}, "is not for 'search spaceship'");
    // A pasted `--speed c/4 orthogonal` arrives as two arguments.
    SpaceshipQuery query = needed("--speed", "c/3", [&](const std::string& speed) {
      const auto direction = arguments.text("PATTERN");
      return SpaceshipQuery::at_speed(direction ? speed + " " + *direction : speed);
    });
    query.width = arguments.get("--width", parse_search_count);
    query.symmetry = arguments.get("--symmetry", ship_symmetry_named);
    return query;
  }
  arguments.forbid({"PATTERN"}, "is only for 'search complete'");
  if (kind == "oscillator") {
    arguments.forbid({"--speed", "--width", "--cells"}, "is not for 'search oscillator'");
    const int period = needed("--period", "3", parse_search_count);
    const auto [width, height] = needed("--box", "7x7", parse_search_box);
    return OscillatorQuery{period, width, height,
                           arguments.get("--move", parse_search_move).value_or(Cell{}),
                           arguments.text("--symmetry").value_or("C1")};
  }
  if (kind != "stilllife")
    throw UsageError("say what to search for: spaceship, oscillator, still-life or complete");
  arguments.forbid({"--speed", "--width", "--symmetry", "--period", "--box", "--move"},
                   "is not for 'search still-life'");
  return std::int64_t{needed("--cells", "14", parse_search_count)};
}

}  // namespace

SearchRequest::SearchRequest(const Arguments& given, bool writes)
    : arguments(given), query(parse_search_query(given)), limits(given) {
  // A fragment's rule is read along with it.
  const bool has_fragment = std::holds_alternative<CompletionQuery>(query);
  const auto rule = (has_fragment ? std::nullopt : given_rule(given)).value_or(RuleAndGrid{});
  if (rule.grid.value_or(Grid::plane()) != Grid::plane())
    throw UsageError("--rule: searches run on the plane");
  if (given.has("--all")) given.forbid({"--smallest"}, "cannot be used with --all");
  check_checkpoint_is_apart(given);
  const auto [part, parts] = given.get("--part", parse_search_part).value_or(std::pair{1, 1});
  options = {.rule = rule.rule,
             .all = given.has("--all"),
             .smallest = given.has("--smallest"),
             .memory = limits.simulation.memory,
             .threads = limits.simulation.threads,
             .checkpoint = given.text("--checkpoint").value_or(""),
             .part = part,
             .parts = parts};
  if (writes) output = ResultOutput{given}.pattern;
}

Command search_command(Execute execute) {
  const Options own{
      {"KIND", "", "spaceship, oscillator, still-life or complete"},
      {"PATTERN", "",
       "complete: the fragment; its live cells must be live, and LifeHistory's state 4 dead"},
      {"--speed", "SPEED", "spaceship: orthogonal, such as c/4 or 2c/5; 2c/4 has period 4"},
      {"--width", "N", "spaceship: the most columns that it covers (default: ever more)"},
      {"--symmetry", "NAME",
       "spaceship: none, odd, even or gutter (default: each in turn); oscillator: C1 (default), "
       "C2_4, D2_+1, D8_1 ..."},
      {"--period", "P", "oscillator, complete: the exact period"},
      {"--box", "WxH", "oscillator: the box that holds all of its phases"},
      {"--move", "DX,DY", "oscillator: find a ship that moves this far in each period"},
      {"--cells", "N", "still-life: the exact number of cells"},
      {"--margin", "M", "complete: how far outside the fragment's bounds to look (default 4)"},
      {"--read-as", "FORM", "complete: how to read an ambiguous file, as in 'run'"},
      {"--all", "", "Give every result, once up to symmetry and phase"},
      {"--smallest", "", "Give the result with the fewest cells"},
      {"--rule", "RULE", "A two-state rule on the 3x3 block, such as B36/S23 (default: Life)"},
      {"--rules", "DIR", "A folder to search for .rule files"},
      {"-o,--output", "FILE", "Write the results as one pattern (default: print each as it comes)"},
      format_option(),
      {"--checkpoint", "FILE", "Save progress to this file, and resume from it if it exists"},
      {"--part", "I/N", "Search only part I of N, so that several jobs can share a search"},
      {"--time-limit", "SECONDS", "Give up after this time"},
  };
  return {
      .name = "search",
      .summary = "Find spaceships, oscillators or still lifes, or prove that there are none",
      .options = own + without(engine_options(), {"--engine", "--time-limit"}) + console_options(),
      .examples =
          "  lifelab search spaceship --speed c/3\n"
          "  lifelab search spaceship --speed c/4 --width 6 --symmetry none\n"
          "  lifelab search oscillator --period 4 --box 6x6 --smallest\n"
          "  lifelab search oscillator --period 4 --box 4x4 --move 1,1\n"
          "  lifelab search still-life --cells 10 --all -o still-lifes.rle\n"
          "  lifelab search complete '4o!' --smallest",
      .execute = std::move(execute)};
}

}  // namespace lifelab::cli
