#include "commands.hpp"
#include "common/options/shared_commands.hpp"
#include "common/output/console.hpp"
#include "common/search_request.hpp"
#include "common/signals.hpp"
#include "support/platform/files.hpp"

namespace {

using namespace lifelab::cli;
using namespace lifelab::mpi;

/// Makes one of lifelab's commands run on all ranks.
Command over(const Ranks& ranks, Command command,
             ExitCode (*execute)(const Ranks&, const Arguments&), std::string examples) {
  command.examples = std::move(examples);
  command.execute = [&ranks, execute](Arguments arguments) {
    if (!ranks.is_root()) arguments.set("--quiet", "");
    return execute(ranks, arguments);
  };
  return command;
}

ExitCode dispatch_all(const Ranks& ranks, int argc, const char* const* argv) {
  const std::string run_example =
      "  mpiexec -n 2 lifelab-mpi run --random 4096x4096 --grid torus -g 1000 -o ash.pbm";
  const std::string census_example =
      "  mpiexec -n 2 lifelab-mpi census --soups 1e4 --seed k_example -o census.csv";
  const std::string search_example =
      "  mpiexec -n 2 lifelab-mpi search still-life --cells 12 --all -o all.rle";
  const Program program{
      .name = "lifelab-mpi",
      .summary =
          "Runs a box, a torus, a census or a search on many machines, as lifelab does on one.",
      .examples = run_example + '\n' + census_example + '\n' + search_example,
      .commands = {over(ranks, run_command({}), execute_run, run_example),
                   over(ranks, census_command({}), execute_census, census_example),
                   over(ranks, search_command({}), execute_search, search_example)}};
  if (argc < 2)
    throw UsageError("a command is missing: run, census or search; see 'lifelab-mpi --help'");
  check_launcher(ranks);
  const ExitCode code = dispatch(argc, argv, program);
  flush_output();
  return code;
}

ExitCode run_rank(int argc, char** argv) {
  const Ranks ranks;
  handle_signals();
  if (!ranks.is_root()) lifelab::platform::discard_standard_output();
  const auto announce_once = [&](const Failure& failure) {
    return ranks.is_root() ? announce(failure) : failure.code;
  };
  try {
    return dispatch_all(ranks, argc, argv);
  } catch (const Failure& agreed) {
    return announce_once(agreed);
  } catch (const UsageError&) {
    return announce_once(current_failure());  // all have read the same command line
  } catch (...) {
    // Only this rank failed, so the others may be waiting for it.
    const ExitCode code = announce(current_failure());
    MPI_Abort(MPI_COMM_WORLD, code);
    return code;
  }
}

}  // namespace

int main(int argc, char** argv) { return leave(run_rank(argc, argv)); }
