#include <fmt/core.h>

#include <lifelab/version.hpp>

#include "cli/commands/commands.hpp"
#include "common/options/shared_commands.hpp"
#include "common/output/console.hpp"
#include "common/search_request.hpp"
#include "support/platform/process.hpp"

using namespace lifelab::cli;

namespace {

/// A driver that crashes or hangs must not take `--version` with it.
void print_gpus() {
  constexpr unsigned patience_seconds = 5;
  const auto list = [] {
    try {
      int index = 0;
      for (const auto& [name, is_chosen] : lifelab::gpu_devices())
        print(fmt::format("GPU {}: {}{}\n", index++, name, is_chosen ? ", chosen" : ""));
    } catch (const lifelab::Error& error) {
      print(fmt::format("No GPU: {}\n", error.what()));
    }
    flush_output();
  };
  flush_output();
  if (!lifelab::platform::survives(list, patience_seconds))
    print("No GPU: the OpenCL driver crashed or did not answer\n");
}

}  // namespace

int main(int argc, char** argv) {
  const Program program{
      .name = "lifelab",
      .summary = "Conway's Game of Life: run any pattern, exactly and fast.",
      .examples =
          "  lifelab identify acorn\n"
          "  lifelab play gosper-gun\n"
          "  lifelab animate r-pentomino -g 100 -o r.gif\n"
          "  lifelab run --random 1024x1024 --grid torus -g 1e4 -o ash.rle",
      .commands = {run_command(execute_run), convert_command(), show_command(), animate_command(),
                   plot_command(), play_command(), view_command(execute_view), identify_command(),
                   census_command(execute_census), survey_command(), find_command(),
                   objects_command(), predecessor_command(), rewind_command(),
                   search_command(execute_search), collide_command(), synthesize_command(),
                   list_command()},
      .print_devices = print_gpus};
  return run_program(argc, argv, program);
}
