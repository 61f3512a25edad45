#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lifelab/world.hpp>

namespace lifelab {

/// A built-in pattern, with the top-left of its bounds at (0, 0) and a one-line description in
/// `info().comments`. Case, spaces and hyphens in the name do not matter. An unknown name throws
/// `Error`, with a suggestion if it is a near miss.
World builtin(std::string_view name);

/// The names of all built-in patterns.
std::vector<std::string> builtin_names();

}  // namespace lifelab
