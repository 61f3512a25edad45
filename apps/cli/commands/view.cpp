#include "cli/commands/commands.hpp"
#include "common/options/shared_commands.hpp"
#include "support/platform/process.hpp"

namespace lifelab::cli {

/// Replaces this process with the server, which is installed next to it.
ExitCode execute_view(const Arguments& arguments) {
  std::vector<std::string> words{"view"};
  for (const Option& option : view_command({}).options) {
    const std::string name = option.first_name();
    if (!name.starts_with('-') || !arguments.has(name)) continue;
    words.push_back(name);
    if (!option.value.empty()) words.push_back(*arguments.text(name));
  }
  if (const auto pattern = arguments.text("PATTERN")) words.insert(words.end(), {"--", *pattern});
  platform::become_program("lifelab-view", words);
}

}  // namespace lifelab::cli
