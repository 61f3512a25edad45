#include "command.hpp"

namespace lifelab::cli {

Command animate_command() {
  return {.name = "animate",
          .summary = "Not built yet",
          .options = {},
          .examples = "",
          .execute = [](const Arguments&) -> ExitCode { throw UsageError("not built yet"); }};
}

}  // namespace lifelab::cli
