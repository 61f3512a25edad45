#include <algorithm>
#include <cstdint>

#include <fmt/core.h>

#include <lifelab/builtin.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/report.hpp"
#include "support/count.hpp"

namespace lifelab::cli {
namespace {

std::vector<PatternEntry> listed_patterns(const Arguments& arguments) {
  const auto parse_period = [](std::string_view text) {
    return std::min<BigInt>(parse_positive_count(text), INT64_MAX).to_int64();
  };
  try {
    return patterns({.kind = arguments.text("--kind").value_or(""),
                     .period = arguments.get("--period", parse_period),
                     .speed = arguments.text("--speed").value_or("")},
                    {.on_warning = messages(arguments)});
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

ExitCode execute_list(const Arguments& arguments) {
  const std::vector<PatternEntry> entries = listed_patterns(arguments);
  if (arguments.has("--json")) {
    print(list_to_json(entries));
    return done;
  }
  if (entries.empty()) messages(arguments, "note")("no built-in pattern matches");
  std::string lines;
  for (const PatternEntry& entry : entries)
    lines += fmt::format("{:<24} {}\n", entry.name, entry.description);
  print(lines);
  return done;
}

}  // namespace

Command list_command() {
  const Options filters{
      {"--kind", "KIND",
       "still-life, oscillator, spaceship, gun, puffer, methuselah, settles or grows"},
      {"--period", "N", "Only patterns with this period"},
      {"--speed", "SPEED", "Only patterns with this speed: c/2, 2c/7, 'c/4 diagonal', oblique ..."},
  };
  return {.name = "list",
          .summary = "List the patterns that can be opened by name",
          .options = filters + console_options(),
          .examples =
              "  lifelab list --kind oscillator --period 5\n"
              "  lifelab list --speed c/4 --json\n"
              "  LIFELAB_PATTERNS=~/lifewiki lifelab list",
          .execute = execute_list};
}

}  // namespace lifelab::cli
