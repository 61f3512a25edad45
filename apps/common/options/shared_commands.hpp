// The commands that two programs have: `run` and `census` are also in lifelab-mpi, and `view` is
// also in lifelab-view, the server that it starts. They are described once, so that both programs
// read their options alike, and each program says how to execute them.
#pragma once

#include "common/options/command.hpp"

namespace lifelab::cli {

inline constexpr unsigned usual_port = 8323;

Command run_command_with(Execute execute);
Command census_command_with(Execute execute);
Command view_command_with(Execute execute);
Options view_options();

}  // namespace lifelab::cli
