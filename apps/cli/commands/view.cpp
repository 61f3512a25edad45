#include <unistd.h>

#include <filesystem>

#include "cli/commands/commands.hpp"
#include "common/options/shared_commands.hpp"
#include "support/file_error.hpp"

namespace lifelab::cli {
namespace {

/// Becomes the server, which lies beside this program.
ExitCode execute(const Arguments& arguments) {
  const auto server = std::filesystem::canonical("/proc/self/exe").replace_filename("lifelab-view");
  std::vector<std::string> words{server.string(), "view"};
  for (const Option& option : view_options()) {
    const std::string name = option.names.substr(0, option.names.find(','));
    if (!name.starts_with('-') || !arguments.has(name)) continue;
    words.push_back(name);
    if (!option.value.empty()) words.push_back(*arguments.text(name));
  }
  if (const auto pattern = arguments.text("PATTERN")) words.insert(words.end(), {"--", *pattern});
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  execv(server.c_str(), pointers.data());
  throw file_error("cannot start", server.string());
}

}  // namespace

Command view_command() { return view_command_with(execute); }

}  // namespace lifelab::cli
