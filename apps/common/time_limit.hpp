#pragma once

#include <string>

#include "common/options/input.hpp"
#include "common/watch.hpp"

namespace lifelab::cli {

/// For `with_control`, around work that has nothing to save, such as drawing an image. From now on
/// Ctrl-C ends the program at once. The time limit throws `Failure`, but only once the work has had
/// a second. `activity` ends the message, as in "the time limit of 3 s ran out while drawing".
Control time_limit_for(const std::string& activity, const SteppingOptions& options);

/// `make_world`, under the time limit if it has to wait for another program.
World load_start(const Start& start, const SteppingOptions& options, const Arguments& arguments);

}  // namespace lifelab::cli
