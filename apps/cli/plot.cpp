#include "command.hpp"

namespace lifelab::cli {

Command plot_command() {
  return {.name = "plot",
          .summary = "Not built yet",
          .options = {},
          .examples = "",
          .execute = [](const Arguments&) -> ExitCode { throw UsageError("not built yet"); }};
}

}  // namespace lifelab::cli
