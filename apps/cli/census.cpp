#include "command.hpp"

namespace lifelab::cli {

Command census_command() {
  return {.name = "census",
          .summary = "Not built yet",
          .options = {},
          .examples = "",
          .execute = [](const Arguments&) -> ExitCode { throw UsageError("not built yet"); }};
}

}  // namespace lifelab::cli
