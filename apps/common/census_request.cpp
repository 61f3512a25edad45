#include "common/census_request.hpp"

#include <limits>
#include <tuple>

#include <lifelab/random.hpp>
#include <lifelab/rule_and_grid.hpp>

#include "common/options/input.hpp"
#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "common/output/findings.hpp"
#include "format/soup.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

Rule rule_of_soups(const Arguments& arguments) {
  const RuleAndGrid given = given_rule(arguments).value_or(RuleAndGrid{});
  if (given.grid.value_or(Grid::plane()) != Grid::plane())
    throw UsageError("--rule: soups run on the plane");
  return checked_census_rule(given.rule);
}

std::string parse_symmetry(std::string_view text) { return std::string{symmetry_named(text).name}; }

void check_pair(const std::string& a_file, const Census& a, const std::string& b_file,
                const Census& b) try {
  std::ignore = a + b;
} catch (const Error& error) {
  throw Error(fmt::format("{} and {}: {}", printable(a_file), printable(b_file), error.what()));
}

}  // namespace

Rule checked_census_rule(const Rule& rule) try {
  return census_rule(rule);
} catch (const Error& error) {
  throw UsageError(fmt::format("--rule: {}", error.what()));
}

SoupRequest parse_soup_request(const Arguments& arguments) {
  arguments.forbid({"--density", "--engine", "--memory"}, "is for a pattern, not for soups");
  if (to_lower(arguments.text("--grid").value_or("plane")) != "plane")
    throw UsageError("--grid: soups run on the plane");
  if (!arguments.has("--seed")) {
    arguments.forbid({"--checkpoint"}, "needs --seed, or the census could not be resumed");
    arguments.forbid({"--first"}, "needs --seed, which all the parts of a census must share");
  }
  check_checkpoint_is_apart(arguments);
  const std::string symmetry = arguments.get("--symmetry", parse_symmetry).value_or("C1");
  const auto parse_soup_size = [&](std::string_view text) {
    const SoupSize size = SoupSize::parse(text);
    std::ignore = symmetry_named(symmetry).resized(size);
    return size;
  };
  return {
      .soups = static_cast<std::uint64_t>(
          arguments.get("--soups", parse_small_count).value_or(default_soups)),
      .seed = arguments.has("--seed") ? *arguments.text("--seed") : draw_census_seed(),
      .options = {.rule = rule_of_soups(arguments),
                  .threads = arguments.get("--threads", parse_threads).value_or(0),
                  .limit = arguments.get("-g", parse_small_count).value_or(CensusOptions{}.limit),
                  .checkpoint = arguments.text("--checkpoint").value_or(""),
                  .symmetry = symmetry,
                  .first = static_cast<std::uint64_t>(
                      arguments.get("--first", parse_small_count).value_or(0)),
                  .soup_size = arguments.get("--soup-size", parse_soup_size).value_or(SoupSize{})}};
}

ExitCode merge_censuses(const Arguments& arguments) {
  arguments.forbid(
      {"PATTERN", "--random", "--soups", "--seed", "--symmetry", "--soup-size", "--first", "--rule",
       "-g", "--grid", "--density", "--engine", "--memory", "--checkpoint"},
      "cannot be used with --merge, which reads all settings from its files");
  const TableOutput output{arguments};
  const std::vector<std::string> files = arguments.all("--merge");
  std::vector<std::filesystem::path> rules;
  if (const auto folder = arguments.text("--rules")) rules.emplace_back(*folder);
  Census sum;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Census part = load_census(files[i], rules);
    try {
      sum = sum + part;
    } catch (const Error&) {
      // The sum cannot say which of the earlier files conflicts with this one.
      for (std::size_t earlier = 0; earlier < i; ++earlier)
        check_pair(files[earlier], load_census(files[earlier], rules), files[i], part);
      throw;
    }
  }
  if (!sum.gaps.empty()) messages(arguments)("the merged census lacks " + describe_gaps(sum));
  return present({sum}, true, std::nullopt, output, arguments);
}

ExitCode present(const SoupCensus& result, bool is_of_soups, const std::optional<Stop>& stop,
                 const TableOutput& output, const Arguments& arguments) {
  const auto& [census, checkpoint_failure] = result;
  const std::string stopped = stop ? stop->reason : "";
  output.write(output.is_json() ? census_json(census, is_of_soups, stopped) : census_csv(census));
  if (arguments.has("--json")) {
    print(census_json(census, is_of_soups, stopped));
  } else if (!output.is_standard_output()) {
    print(census_table(census, is_of_soups,
                       output.is_file() ? 10 : std::numeric_limits<std::size_t>::max()));
  } else if (is_of_soups && !arguments.has("--seed") && !arguments.has("--merge")) {
    messages(arguments, "note")(fmt::format("--seed {} gives these soups again", census.seed));
  }
  return report_ending("census", fmt::format("{} soups", census.soups), stop, checkpoint_failure,
                       arguments);
}

ExitCode report_ending(std::string_view job, std::string_view work_done,
                       const std::optional<Stop>& stop,
                       const std::optional<std::string>& checkpoint_failure,
                       const Arguments& arguments) {
  if (!stop && !checkpoint_failure) return done;
  if (!stop) {
    return announce({failed, fmt::format("the {} is complete, but its checkpoint is not: {}", job,
                                         *checkpoint_failure)});
  }
  std::string remedy =
      arguments.has("--checkpoint") ? "; the same command resumes from its checkpoint" : "";
  if (checkpoint_failure) remedy = "; " + *checkpoint_failure;
  return stop->report(fmt::format("; stopped after {}{}", work_done, remedy));
}

}  // namespace lifelab::cli
