#pragma once

#include "common/options/command.hpp"
#include "ranks.hpp"

namespace lifelab::mpi {

cli::ExitCode execute_run(const Ranks& ranks, const cli::Arguments& arguments);
cli::ExitCode execute_census(const Ranks& ranks, const cli::Arguments& arguments);

}  // namespace lifelab::mpi
