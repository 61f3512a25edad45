// lifelab-mpi's commands. `Ranks` wraps the MPI calls, and makes all the ranks fail
// together. In a run, each rank holds one slab of the `SharedGrid`'s rows, which grid_io.hpp loads
// and saves. In a census the root hands out ranges of soups, and in a search tasks.
#pragma once

#include "common/options/command.hpp"
#include "ranks.hpp"

namespace lifelab::mpi {

cli::ExitCode execute_run(const Ranks& ranks, const cli::Arguments& arguments);
cli::ExitCode execute_census(const Ranks& ranks, const cli::Arguments& arguments);
cli::ExitCode execute_search(const Ranks& ranks, const cli::Arguments& arguments);

}  // namespace lifelab::mpi
