#include "cli/commands/commands.hpp"
#include "common/options/shared_commands.hpp"

using namespace lifelab::cli;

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
                   census_command(execute_census), find_command(), objects_command(),
                   predecessor_command(), list_command()}};
  return run_program(argc, argv, program);
}
