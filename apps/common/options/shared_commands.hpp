// Commands that two programs share: `run` and `census` are also in lifelab-mpi, and `view` is also
// in lifelab-view. Each program supplies its own function to execute them.
#pragma once

#include "common/options/command.hpp"

namespace lifelab::cli {

inline constexpr unsigned usual_port = 8323;

Command run_command(Execute execute);
Command census_command(Execute execute);
Command view_command(Execute execute);

}  // namespace lifelab::cli
