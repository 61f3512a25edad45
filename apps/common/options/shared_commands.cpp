#include "common/options/shared_commands.hpp"

#include <fmt/core.h>

#include "common/census_request.hpp"
#include "common/options/input.hpp"
#include "common/output/console.hpp"
#include "common/output/output.hpp"

namespace lifelab::cli {

Command run_command(Execute execute) {
  const Options own{
      {"-g,--generations", "N", "How many generations to advance: 1000, 1_000, 1e6, 2^64"},
      {"--until-stable", "",
       fmt::format(
           "Stop at the first stable generation (the default without -g, with a limit of {})",
           default_limit)},
      {"--every", "K", "Print population and bounds as CSV every K generations"},
      {"--trials", "N", "Run N --random starts per --density 0.1,0.2,... until stable; print CSV"},
      {"-o,--output", "FILE", "Write the last generation, also after Ctrl-C; - is standard output"},
      format_option(),
      {"--checkpoint", "FILE", "Save progress to this file, and resume from it if it exists"},
  };
  return {
      .name = "run",
      .summary = "Advance a pattern and report its population and bounds",
      .options = own + input_options() + engine_options() + console_options(),
      .examples =
          "  lifelab run acorn\n"
          "  lifelab run 'bo$2bo$3o!' -g 1e30 --json\n"
          "  lifelab run r-pentomino -g 1200 --every 100\n"
          "  lifelab run --random 512x512 --seed 1 --grid torus -g 1000 -o ash.rle\n"
          "  lifelab run --random 64x64 --grid torus --trials 10 --density 0.2,0.5 -o trials.csv\n"
          "  lifelab run puffer-train -g 2^40 --checkpoint train.part -o train.mc.gz",
      .execute = std::move(execute)};
}

Command census_command(Execute execute) {
  Options input = input_options();
  for (Option& option : input) {
    if (option.names == "--seed")
      option = {"--seed", "TEXT",
                "Seed of the soups or of --random (default: picked at random and printed)"};
  }
  const Options own{
      {"--soups", "N",
       fmt::format("Count the ash of N random soups (without a pattern: {})", default_soups)},
      {"--symmetry", "NAME",
       "Symmetry of the soups: C1 (default), C2_4, C4_1, D2_+1, D4_x4, D8_1, 1x256 ..."},
      {"--soup-size", "WxH", "Size of the soups, before a symmetry adds images (default 16x16)"},
      {"--first", "I", "Begin with soup I instead of 0, so that several jobs can share a census"},
      {"--merge", "FILE", "Add up the .json files or checkpoints of such jobs", true},
      {"-g,--generations", "N",
       fmt::format("Generation limit for a soup (default {}) or the pattern ({})",
                   CensusOptions{}.limit, default_limit)},
      {"-o,--output", "FILE", "Write the table as .csv or .json; - is CSV on standard output"},
      {"--checkpoint", "FILE", "Save progress to this file, and resume from it if it exists"},
  };
  return {
      .name = "census",
      .summary = "Count the objects that a pattern, or many random soups, settle into",
      .options = own + input + engine_options() + console_options(),
      .examples =
          "  lifelab census acorn\n"
          "  lifelab census --soups 1000 --seed k_example\n"
          "  lifelab census --soups 100 --seed k_example --symmetry D8_1 -o a.json\n"
          "  lifelab census --soups 100 --seed k_example --symmetry D8_1 --first 100 -o b.json\n"
          "  lifelab census --merge a.json b.json\n"
          "  lifelab census --soups 200 --seed k_example --rule HighLife --checkpoint c.part "
          "-o c.csv",
      .execute = std::move(execute)};
}

Command view_command(Execute execute) {
  const Options own{
      {"--port", "P",
       fmt::format("Listen on this port; 0 picks one (default: {} if it is free)", usual_port)},
      {"--no-browser", "", "Only print the address"},
  };
  return {.name = "view",
          .summary = "Explore and edit a pattern in the browser",
          .options = own + input_options() + player_options(),
          .examples =
              "  lifelab view\n"
              "  lifelab view gosper-gun\n"
              "  lifelab view --random 512x512 --grid torus --port 0 --no-browser",
          .execute = std::move(execute)};
}

}  // namespace lifelab::cli
