#include <algorithm>

#include <lifelab/identify.hpp>

#include "cli/commands/drawing.hpp"
#include "common/output/findings.hpp"
#include "common/signals.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

/// Rejects bad options before the work starts.
void check_map_options(const Arguments& arguments) {
  if (!arguments.has("-o")) return refuse_image_options(arguments, "periods.png");
  if (arguments.all("PATTERN").size() > 1) throw UsageError("-o draws one pattern; give just one");
  parse_image_options(arguments);
  parse_drawing_path(arguments, image_format_for);
}

void save_period_map(const Identity& identity, const Arguments& arguments) {
  const std::string path = *arguments.text("-o");
  if (!identity.period_map) {
    throw Error(fmt::format("{} was not written: {}", printable(path),
                            identity.kind == Identity::Kind::oscillator
                                ? "the oscillator is too large for a map of its periods"
                                : "only an oscillator has a map of periods"));
  }
  ImageOptions options = parse_image_options(arguments);
  options.legend = true;
  with_remedies("--cell-size and --size",
                [&] { return save_image(*identity.period_map, path, options); });
}

std::string details_of(const Identity& identity) {
  std::string text;
  for (const auto& [label, value] : facts_of(identity))
    text += fmt::format("  {:<19}{}\n", label, value);
  return text;
}

/// Prints the pattern's line, and returns the stop if it ended early.
std::optional<Stop> identify_one(const Arguments& arguments, bool has_label) {
  const SteppingOptions options{arguments};  // each pattern gets the full time limit
  const Start start = parse_start(arguments);
  const BigInt limit = arguments.get("-g", parse_count).value_or(default_limit);
  defer_interrupt(false);
  const World world = load_start(start, options);
  note_drawn_seed(start, arguments);
  Watch watch{options};
  Identity identity;
  auto stop = stop_for_memory(
      [&] { identity = identify(world, limit, options.simulation, watch.control()); });
  watch.clear_progress();
  const bool is_unfinished = identity.kind == Identity::Kind::unknown ||
                             (identity.kind == Identity::Kind::grows && !identity.growth);
  if (!stop && is_unfinished) stop = watch.stop();
  const std::string pattern = arguments.text("PATTERN").value_or("random");
  if (arguments.has("--json")) {
    print(identity_json(identity, pattern, world, stop));
  } else {
    print(fmt::format(
        "{}{}\n",
        has_label && to_lower(pattern) != to_lower(identity.name) ? printable(pattern) + ": " : "",
        to_string(identity)));
    if (arguments.has("--details")) print(details_of(identity));
  }
  flush_output();
  if (arguments.has("-o") && !stop) save_period_map(identity, arguments);
  return stop;
}

ExitCode execute_identify(const Arguments& arguments) {
  check_map_options(arguments);
  const auto patterns = arguments.all("PATTERN");
  ExitCode code = done;
  for (std::size_t i = 0; i < std::max<std::size_t>(patterns.size(), 1); ++i) {
    Arguments one = arguments;
    if (!patterns.empty()) one.set("PATTERN", patterns[i]);
    if (was_interrupted()) {
      code = announce({interrupted, fmt::format("interrupted before {}",
                                                quote(one.text("PATTERN").value_or("")))});
      continue;
    }
    try {
      if (const auto stop = identify_one(one, patterns.size() > 1)) code = stop->report();
    } catch (const Error& error) {
      code = announce({failed, error.what()});  // continue with the other patterns
    }
  }
  return was_interrupted() ? interrupted : code;
}

}  // namespace

Command identify_command() {
  Options input = input_options();
  input.front().repeats = true;
  const Options own{{"-g,--generations", "N",
                     fmt::format("Maximum generations to run (default {})", default_limit)},
                    {"--details", "", "Add statistics: symmetry, volatility, rules and more"},
                    {"-o,--output", "FILE",
                     "Draw the period of each cell of an oscillator, as .png, .svg or .html"}};
  // A map of periods always has a legend, and has no generation to put in a caption.
  const Options map = without(image_options(), {"--legend", "--caption", "--title"});
  return {.name = "identify",
          .summary = "Identify patterns: their periods, speeds, lifespans and names",
          .options = own + map + input + engine_options() + console_options(),
          .examples =
              "  lifelab identify 'bo2bo$o$o3bo$4o!'\n"
              "  lifelab identify pulsar acorn gosper-gun\n"
              "  lifelab identify pentadecathlon --details -o periods.png\n"
              "  lifelab identify xp15_4r4z4r4 --json",
          .execute = execute_identify};
}

}  // namespace lifelab::cli
