#pragma once

#include "common/options/command.hpp"

namespace lifelab::cli {

/// `lifelab run --trials`.
ExitCode execute_trials(const Arguments& arguments);

}  // namespace lifelab::cli
