#include <fmt/core.h>

#include <lifelab/rule_and_grid.hpp>
#include <lifelab/survey.hpp>

#include "cli/commands/commands.hpp"
#include "common/census_request.hpp"
#include "common/output/findings.hpp"
#include "common/output/output.hpp"
#include "job/rule_survey.hpp"

namespace lifelab::cli {
namespace {

std::vector<Rule> listed_rules(Arguments arguments, const std::string& option) {
  std::vector<Rule> rules;
  std::vector<std::filesystem::path> folders;
  if (const auto folder = arguments.text("--rules")) folders.emplace_back(*folder);
  for (const std::string& text : arguments.all(option)) {
    if (option == "--between" && text == "to") continue;  // `identify` prints "MIN to MAX"
    arguments.set(option, text);
    const RuleAndGrid given = *arguments.get(
        option, [&](const std::string& each) { return parse_rule_and_grid(each, folders); });
    if (given.grid.value_or(Grid::plane()) != Grid::plane())
      throw UsageError(option + ": soups run on the plane");
    rules.push_back(given.rule);
  }
  return rules;
}

std::vector<Rule> rules_to_survey(const Arguments& arguments, const std::string& seed) {
  if (!arguments.has("--between")) {
    arguments.forbid({"--sample", "--isotropic"}, "needs --between MIN MAX");
    if (!arguments.has("RULE")) throw UsageError("give some rules, or --between MIN MAX");
    return listed_rules(arguments, "RULE");
  }
  const std::vector<Rule> ends = listed_rules(arguments, "--between");
  if (ends.size() != 2 || arguments.has("RULE"))
    throw UsageError("--between takes two rules, the minimum and the maximum, and no others");
  return *arguments.get("--between", [&](const std::string& /*last*/) {
    return rules_between(
        ends[0], ends[1],
        {arguments.get("--sample", parse_small_count), seed, arguments.has("--isotropic")});
  });
}

ExitCode execute_survey(const Arguments& arguments) {
  check_checkpoint_is_apart(arguments);
  const SteppingOptions stepping{arguments};
  const SurveyOptions usual;
  const SurveyOptions options{
      .soups = static_cast<std::uint64_t>(
          arguments.get("--soups", parse_small_count).value_or(usual.soups)),
      .seed = arguments.text("--seed").value_or(usual.seed),
      .soup_size = arguments.get("--soup-size", SoupSize::parse),
      .limit = arguments.get("-g", parse_small_count).value_or(usual.limit),
      .threads = stepping.simulation.threads,
      .checkpoint = arguments.text("--checkpoint").value_or("")};
  const TableOutput output{arguments};
  const std::vector<Rule> rules = rules_to_survey(arguments, options.seed);
  Watch watch{stepping, "rules"};
  const auto [results, checkpoint_failure] = run_survey(rules, options, watch.control());
  watch.clear_progress();
  const auto stop = results.size() < rules.size() ? watch.stop() : std::nullopt;
  const bool needs_json = output.is_json() || arguments.has("--json");
  const std::string json =
      needs_json ? survey_json(results, options, stop ? stop->reason : "") : "";
  output.write(output.is_json() ? json : survey_csv(results));
  if (arguments.has("--json")) {
    print(json);
  } else if (!output.is_standard_output()) {
    print(survey_table(results, !output.is_file()));
  }
  return report_ending("survey", fmt::format("{} rules", results.size()), stop, checkpoint_failure,
                       arguments);
}

}  // namespace

Command survey_command() {
  const SurveyOptions usual;
  const Options own{
      {"RULE", "", "The rules to survey", true},
      {"--between", "MIN MAX", "Survey the rules between two, such as identify prints", true},
      {"--sample", "N", "Draw N of those at random instead of surveying them all"},
      {"--isotropic", "", "Vary Hensel's letters, even if MIN and MAX have none"},
      {"--seed", "TEXT", fmt::format("Seed of the sample and the soups (default {})", usual.seed)},
      {"--soups", "N",
       fmt::format("Most soups for each rule; costly rules get fewer (default {})", usual.soups)},
      {"--soup-size", "WxH", "Size of the soups (default 16x16, and more for a longer range)"},
      {"-g,--generations", "N",
       fmt::format("Generation limit for a soup (default {})", usual.limit)},
      {"--rules", "DIR", "A folder to search for .rule files"},
      {"-o,--output", "FILE", "Write the table as .csv or .json; - is CSV on standard output"},
      {"--checkpoint", "FILE", "Save progress to this file, and resume from it if it exists"},
  };
  return {.name = "survey",
          .summary = "Say how soups behave under each of many rules, and what lives there",
          .options = own + without(engine_options(), {"--engine", "--memory"}) + console_options(),
          .examples =
              "  lifelab survey Life HighLife Seeds B3/S2-i34q\n"
              "  lifelab survey --between B3/S23 B3678/S23678 --sample 10 -o rules.csv",
          .execute = execute_survey};
}

}  // namespace lifelab::cli
