// `view` is described here and executed twice: in `lifelab`, which only starts the server, and in
// the server.
#pragma once

#include <fmt/core.h>

#include "input.hpp"
#include "player_options.hpp"

namespace lifelab::cli {

inline constexpr unsigned usual_port = 8323;

inline Options view_options() {
  const Options own{
      {"--port", "P",
       fmt::format("Listen on this port; 0 picks one (default: {} if it is free)", usual_port)},
      {"--no-browser", "", "Only print the address"},
  };
  return own + input_options() + player_options();
}

inline Command view_command_with(ExitCode (*execute)(const Arguments&)) {
  return {.name = "view",
          .summary = "Explore and edit a pattern in the browser",
          .options = view_options(),
          .examples =
              "  lifelab view\n"
              "  lifelab view gosper-gun\n"
              "  lifelab view --random 512x512 --grid torus --port 0 --no-browser",
          .execute = execute};
}

}  // namespace lifelab::cli
