#include "command.hpp"

namespace lifelab::cli {

Command view_command() {
  return {.name = "view",
          .summary = "Not built yet",
          .options = {},
          .examples = "",
          .execute = [](const Arguments&) -> ExitCode { throw UsageError("not built yet"); }};
}

}  // namespace lifelab::cli
