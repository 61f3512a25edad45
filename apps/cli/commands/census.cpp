#include "cli/commands/commands.hpp"
#include "common/census_request.hpp"

namespace lifelab::cli {
namespace {

ExitCode count_pattern(const Arguments& arguments) {
  arguments.forbid({"--soups", "--checkpoint", "--symmetry", "--soup-size", "--first"},
                   "is for soups, not for a pattern");
  const Start start = parse_start(arguments);
  if (start.rule) checked_census_rule(*start.rule);
  const BigInt limit = arguments.get("-g", parse_count).value_or(default_limit);
  const SteppingOptions options{arguments};
  const TableOutput output{arguments};
  const World world = load_start(start, options);
  note_drawn_seed(start, arguments);
  Watch watch{options};
  const Census result =
      watch.complete([&] { return census(world, limit, options.simulation, watch.control()); },
                     " before the ash was counted");
  return present({result}, false, std::nullopt, output, arguments);
}

}  // namespace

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

}  // namespace lifelab::cli
