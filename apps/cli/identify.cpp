#include "command.hpp"

namespace lifelab::cli {

Command identify_command() {
  return {.name = "identify",
          .summary = "Not built yet",
          .options = {},
          .examples = "",
          .execute = [](const Arguments&) -> ExitCode { throw UsageError("not built yet"); }};
}

}  // namespace lifelab::cli
