#include <fmt/core.h>

#include <lifelab/builtin.hpp>

#include "cli/commands/commands.hpp"
#include "common/output/console.hpp"
#include "common/output/report.hpp"

namespace lifelab::cli {
namespace {

ExitCode execute_list(const Arguments& arguments) {
  std::vector<World> patterns;
  for (const std::string& name : builtin_names()) patterns.push_back(builtin(name));
  if (arguments.has("--json")) {
    print(list_to_json(patterns));
    return done;
  }
  for (const World& pattern : patterns) {
    print(fmt::format("{:<18} {}\n", pattern.info().name, pattern.info().comments.front()));
  }
  return done;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "Name the built-in patterns",
          .options = console_options(),
          .examples = "  lifelab list\n  lifelab list --json",
          .execute = execute_list};
}

}  // namespace lifelab::cli
