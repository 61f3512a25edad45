#pragma once

#include <lifelab/start.hpp>

#include "common/watch.hpp"

namespace lifelab::cli {

/// `PATTERN` or `--random`, with `--rule` and `--grid`.
Options input_options();

/// `--rule`, whose file may be embedded in the pattern, next to it or in `--rules`.
std::optional<RuleAndGrid> given_rule(const Arguments& arguments);

/// Picks a random seed if `--random` has no `--seed`.
Start parse_start(const Arguments& arguments);

/// `make_world`, with a warning if an apgcode seems to need a `--rule`.
World open_start(const Start& start, const Control& control);
/// `open_start`, under the time limit if it has to wait for another program.
World load_start(const Start& start, const SteppingOptions& options);

/// The seed of a random start.
std::optional<std::uint64_t> seed_of(const Start& start);
/// Prints a randomly picked seed to standard error, for output that has no field for it.
void note_drawn_seed(const Start& start, const Arguments& arguments);

}  // namespace lifelab::cli
