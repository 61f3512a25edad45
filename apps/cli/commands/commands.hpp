// The subcommands of `lifelab`, one per file. A command parses its options, calls the library and
// prints the result, using the headers below.
#pragma once

#include "common/options/command.hpp"
#include "common/options/input.hpp"
#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "common/watch.hpp"

namespace lifelab::cli {

Command convert_command();
Command show_command();
Command animate_command();
Command plot_command();
Command play_command();
Command identify_command();
Command survey_command();
Command find_command();
Command objects_command();
Command predecessor_command();
Command rewind_command();
Command collide_command();
Command synthesize_command();
Command list_command();

// The options of these are in common/options/shared_commands.hpp.
ExitCode execute_run(const Arguments& arguments);
ExitCode execute_trials(const Arguments& arguments);  ///< `run --trials`
ExitCode execute_census(const Arguments& arguments);
ExitCode execute_view(const Arguments& arguments);
ExitCode execute_search(const Arguments& arguments);  ///< see common/search_request.hpp

}  // namespace lifelab::cli
