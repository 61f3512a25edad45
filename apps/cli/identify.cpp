#include <algorithm>

#include <lifelab/identify.hpp>

#include "console.hpp"
#include "findings.hpp"
#include "input.hpp"
#include "signals.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "values.hpp"
#include "watch.hpp"

namespace lifelab::cli {
namespace {

/// Returns why it was cut short, if it was.
std::optional<Stop> identify_one(const Arguments& arguments, const SteppingOptions& options,
                                 bool has_label) {
  const Start start = parse_start(arguments);
  const BigInt limit = arguments.get("-g", parse_count).value_or(default_limit);
  defer_interrupt(false);
  const World world = make_world(start, messages(arguments));
  note_drawn_seed(start, arguments);
  Watch watch{options};
  const Identity identity =
      identify(world, limit, options.simulation, watch.token(), watch.on_progress());
  watch.clear_progress();
  auto stop = identity.kind == Identity::Kind::unknown ? watch.stop() : std::nullopt;
  const std::string pattern = arguments.text("PATTERN").value_or("random");
  if (arguments.has("--json")) {
    print(identity_json(identity, pattern, world, stop));
  } else {
    print(fmt::format("{}{}\n",
                      has_label && pattern != identity.name ? printable(pattern) + ": " : "",
                      to_string(identity)));
  }
  flush_output();
  return stop;
}

ExitCode execute_identify(const Arguments& arguments) {
  const SteppingOptions options{arguments};
  const auto patterns = arguments.all("PATTERN");
  ExitCode code = done;
  for (std::size_t i = 0; i < std::max<std::size_t>(patterns.size(), 1); ++i) {
    Arguments one = arguments;
    if (!patterns.empty()) one.set("PATTERN", patterns[i]);
    try {
      if (const auto stop = identify_one(one, options, patterns.size() > 1)) {
        return announce({stop->code, stop->message});
      }
    } catch (const Error& error) {
      code = announce({failed, error.what()});  // the others are still worth doing
    }
    if (was_interrupted()) return interrupted;
  }
  return code;
}

}  // namespace

Command identify_command() {
  Options input = input_options();
  input.front().repeats = true;
  const Options own{{"-g,--generations", "N",
                     fmt::format("The most generations to look at (default {})", default_limit)}};
  return {.name = "identify",
          .summary = "Say what patterns are: their periods, speeds, lifespans and names",
          .options = own + input + engine_options() + console_options(),
          .examples =
              "  lifelab identify 'bo2bo$o$o3bo$4o!'\n"
              "  lifelab identify pulsar acorn gosper-gun\n"
              "  lifelab identify xp15_4r4z4r4 --json",
          .execute = execute_identify};
}

}  // namespace lifelab::cli
