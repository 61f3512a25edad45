#include "cli/commands/commands.hpp"
#include "common/options/shared_commands.hpp"
#include "support/platform/process.hpp"

namespace lifelab::cli {
namespace {

/// Becomes the server, which lies beside this program.
ExitCode execute(const Arguments& arguments) {
  std::vector<std::string> words{"view"};
  for (const Option& option : view_options()) {
    const std::string name = option.names.substr(0, option.names.find(','));
    if (!name.starts_with('-') || !arguments.has(name)) continue;
    words.push_back(name);
    if (!option.value.empty()) words.push_back(*arguments.text(name));
  }
  if (const auto pattern = arguments.text("PATTERN")) words.insert(words.end(), {"--", *pattern});
  platform::become_program("lifelab-view", words);
}

}  // namespace

Command view_command() { return view_command_with(execute); }

}  // namespace lifelab::cli
