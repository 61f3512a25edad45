#include <lifelab/rewind.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/output.hpp"
#include "common/output/report.hpp"
#include "common/signals.hpp"

namespace lifelab::cli {
namespace {

ExitCode execute_rewind(const Arguments& arguments) {
  const SteppingOptions options{arguments};
  const Start start = parse_start(arguments);
  const auto generations = arguments.get("-g", parse_count);
  if (!generations) throw UsageError("give the number of generations to go back, as in -g 100");
  const ResultOutput output{arguments};
  const World world = load_start(start, options);
  if (!output.wants_json) note_drawn_seed(start, arguments);

  Watch watch{options, "cells"};
  const World earlier = watch.complete([&] { return rewind(world, *generations, watch.control()); },
                                       " before the pattern was rewound");
  defer_interrupt(false);
  Report report = report_on(earlier);
  report.seed = seed_of(start);
  output.write(earlier, output.wants_json ? to_json(report) : "", options);
  return done;
}

}  // namespace

Command rewind_command() {
  const Options own{
      {"-g,--generations", "N", "How many generations to go back: 100, 1e30 or 2^64"},
      {"-o,--output", "FILE", "Where to write the result (default: standard output)"},
      format_option(),
      {"--time-limit", "SECONDS", "Give up after this time"},
  };
  return {.name = "rewind",
          .summary = "Move spaceships and oscillators back in time, unless they would have touched",
          .options = own + input_options() + console_options(),
          .examples =
              "  lifelab rewind glider -g 1e30\n"
              "  lifelab rewind lwss -g 101 -o earlier.rle",
          .execute = execute_rewind};
}

}  // namespace lifelab::cli
