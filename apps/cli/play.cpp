#include "command.hpp"

namespace lifelab::cli {

Command play_command() {
  return {.name = "play",
          .summary = "Not built yet",
          .options = {},
          .examples = "",
          .execute = [](const Arguments&) -> ExitCode { throw UsageError("not built yet"); }};
}

}  // namespace lifelab::cli
