#include "cli/commands/commands.hpp"
#include "common/census_request.hpp"
#include "common/options/input.hpp"
#include "common/options/shared_commands.hpp"
#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "common/time_limit.hpp"

namespace lifelab::cli {
namespace {

ExitCode count_pattern(const Arguments& arguments) {
  for (const char* flag : {"--soups", "--checkpoint", "--symmetry", "--first"}) {
    if (arguments.has(flag))
      throw UsageError(fmt::format("{} is for soups; give no pattern with it", flag));
  }
  const Start start = parse_start(arguments);
  if (start.rule) checked_census_rule(*start.rule);
  const BigInt limit = arguments.get("-g", parse_count).value_or(default_limit);
  const SteppingOptions options{arguments};
  const TableOutput output{arguments};
  const World world = load_start(start, options, arguments);
  note_drawn_seed(start, arguments);
  Watch watch{options};
  try {
    const Census result = census(world, limit, options.simulation, watch.control());
    watch.clear_progress();
    return present({result}, false, std::nullopt, output, arguments);
  } catch (const Error&) {
    watch.clear_progress();
    if (!watch.stop()) throw;
    return announce({watch.stop()->code, watch.stop()->message + " before the ash was counted"});
  }
}

ExitCode execute_census(const Arguments& arguments) {
  if (arguments.has("--merge")) return merge_censuses(arguments);
  if (arguments.has("PATTERN") || arguments.has("--random")) return count_pattern(arguments);
  const SoupRequest request = parse_soup_request(arguments);
  const SteppingOptions options{arguments};
  const TableOutput output{arguments};
  Watch watch{options, "soups"};
  const SoupCensus result =
      count_soups(request.soups, request.seed, request.options, watch.control());
  watch.clear_progress();
  return present(result, true, result.census.soups < request.soups ? watch.stop() : std::nullopt,
                 output, arguments);
}

}  // namespace

Command census_command() { return census_command_with(execute_census); }

}  // namespace lifelab::cli
