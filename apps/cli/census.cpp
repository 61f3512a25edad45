#include "census.hpp"

#include <limits>
#include <random>

#include <lifelab/rule_and_grid.hpp>

#include "abandonable.hpp"
#include "console.hpp"
#include "findings.hpp"
#include "input.hpp"
#include "support/big_math.hpp"
#include "values.hpp"
#include "watch.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

constexpr std::int64_t default_soups = 10'000;

std::string draw_seed() {
  constexpr std::string_view letters = "abcdefghijkmnpqrstuvwxyz";  // no digit: a number follows
  std::random_device dice;
  std::string seed = "k_";
  for (int i = 0; i < 10; ++i) seed += letters[dice() % letters.size()];
  return seed;
}

Rule parse_plane_rule(std::string_view text) {
  const RuleAndGrid given = parse_rule_and_grid(text);
  if (given.grid.value_or(Grid::plane()) != Grid::plane()) throw Error("soups run on the plane");
  return given.rule;
}

ExitCode count_pattern(const Arguments& arguments) {
  for (const char* flag : {"--soups", "--checkpoint"}) {
    if (arguments.has(flag))
      throw UsageError(fmt::format("{} is for soups; give no pattern with it", flag));
  }
  const Start start = parse_start(arguments);
  const BigInt limit = arguments.get("-g", parse_count).value_or(default_limit);
  const SteppingOptions options{arguments};
  const TableOutput output{arguments};
  const World world = load_start(start, options, arguments);
  note_drawn_seed(start, arguments);
  Watch watch{options};
  try {
    const Census result =
        census(world, limit, options.simulation, watch.token(), watch.on_progress());
    watch.clear_progress();
    return present({result}, false, std::nullopt, output, arguments);
  } catch (const Error& error) {
    watch.clear_progress();
    if (!watch.stop()) throw;
    return announce({watch.stop()->code, watch.stop()->message + "; " + error.what()});
  }
}

ExitCode execute_census(const Arguments& arguments) {
  if (arguments.has("PATTERN") || arguments.has("--random")) return count_pattern(arguments);
  const SoupOrder order = parse_soup_order(arguments);
  const SteppingOptions options{arguments};
  const TableOutput output{arguments};
  Watch watch{options, "soups"};
  const SoupCensus result =
      count_soups(order.soups, order.seed, order.options, watch.token(), watch.on_progress());
  watch.clear_progress();
  return present(result, true, result.census.soups < order.soups ? watch.stop() : std::nullopt,
                 output, arguments);
}

}  // namespace

SoupOrder parse_soup_order(const Arguments& arguments) {
  for (const char* flag : {"--density", "--engine", "--memory"}) {
    if (arguments.has(flag))
      throw UsageError(fmt::format("{} goes with a pattern, not with soups", flag));
  }
  if (to_lower(arguments.text("--grid").value_or("plane")) != "plane")
    throw UsageError("--grid: soups run on the plane");
  if (arguments.has("--checkpoint") && !arguments.has("--seed")) {
    throw UsageError("--checkpoint needs --seed, or the census could not be started again");
  }
  check_checkpoint_is_apart(arguments);
  return {
      .soups = static_cast<std::uint64_t>(
          arguments.get("--soups", parse_small_count).value_or(default_soups)),
      .seed = arguments.has("--seed") ? *arguments.text("--seed") : draw_seed(),
      .options = {.rule = arguments.get("--rule", parse_plane_rule).value_or(Rule{}),
                  .threads = arguments.get("--threads", parse_threads).value_or(0),
                  .limit = arguments.get("-g", parse_small_count).value_or(CensusOptions{}.limit),
                  .checkpoint = arguments.text("--checkpoint").value_or(""),
                  .on_warning = messages(arguments)}};
}

ExitCode present(const SoupCensus& result, bool is_of_soups, const std::optional<Stop>& stop,
                 const TableOutput& output, const Arguments& arguments) {
  const auto& [census, checkpoint_failure] = result;
  output.write(output.is_json() ? census_json(census, is_of_soups, stop) : census_csv(census));
  if (arguments.has("--json")) {
    print(census_json(census, is_of_soups, stop));
  } else if (!output.is_standard_output()) {
    print(census_table(census, is_of_soups,
                       output.is_file() ? 10 : std::numeric_limits<std::size_t>::max()));
  } else if (is_of_soups && !arguments.has("--seed")) {
    messages(arguments, "note")(fmt::format("--seed {} gives these soups again", census.seed));
  }
  if (!stop && !checkpoint_failure) return done;
  if (!stop)
    return announce(
        {failed, "the census is complete, but its checkpoint is not: " + *checkpoint_failure});
  flush_output();
  std::string remedy =
      arguments.has("--checkpoint") ? "; the same command goes on from its checkpoint" : "";
  if (checkpoint_failure) remedy = "; " + *checkpoint_failure;
  return announce({stop->code, fmt::format("{}; stopped after {} soups{}", stop->message,
                                           census.soups, remedy)});
}

Command census_command() {
  Options input = input_options();
  for (Option& option : input) {
    if (option.names == "--seed")
      option = {"--seed", "TEXT",
                "Which soups, or the number for --random (default: drawn, and reported)"};
  }
  const Options own{
      {"--soups", "N",
       fmt::format("Count the ash of N random 16x16 soups (without a pattern: {})", default_soups)},
      {"-g,--generations", "N",
       fmt::format("The most generations for a soup (default {}) or the pattern ({})",
                   CensusOptions{}.limit, default_limit)},
      {"-o,--output", "FILE", "Write the table as .csv or .json; - is CSV on standard output"},
      {"--checkpoint", "FILE", "Save the census here as it goes, and go on from here if it exists"},
  };
  return {.name = "census",
          .summary = "Count the objects that a pattern, or many random soups, settle into",
          .options = own + input + engine_options() + console_options(),
          .examples =
              "  lifelab census acorn\n"
              "  lifelab census --soups 1000 --seed k_example\n"
              "  lifelab census --soups 200 --seed k_example --rule HighLife --checkpoint c.part "
              "-o c.csv",
          .execute = execute_census};
}

}  // namespace lifelab::cli
