#pragma once

#include "common/stepping.hpp"

namespace lifelab::cli {

/// `engine_options` as they apply to `play` and `view`, which run until they are told to stop.
inline Options player_options() {
  Options options = engine_options();
  std::erase_if(options, [](const Option& option) { return option.names == "--time-limit"; });
  for (Option& option : options) {
    if (option.names == "--memory")
      option.help = "The most memory for the engine, such as 2G (default: 1/4 of what there is)";
  }
  return options + Options{{"--quiet,-q", "", "Print no notes or warnings"}};
}

}  // namespace lifelab::cli
