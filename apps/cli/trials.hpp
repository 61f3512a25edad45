#pragma once

#include "command.hpp"

namespace lifelab::cli {

/// `lifelab run --trials`.
ExitCode execute_trials(const Arguments& arguments);

}  // namespace lifelab::cli
