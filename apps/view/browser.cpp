#include "browser.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

namespace lifelab::view {
namespace {

/// In a process group of its own, so that Ctrl-C ends the server and not the browser.
bool start(std::string program, std::string argument) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  // Sockets do not close on exec, and a browser that kept the listening one would block the port.
  for (int descriptor = 3; descriptor < 64; ++descriptor) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
  const int fault = posix_spawnp(nullptr, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return fault == 0;
}

}  // namespace

bool open_in_browser(const std::string& url) {
  std::signal(SIGCHLD, SIG_IGN);  // nothing waits for it
  if (const char* chosen = std::getenv("BROWSER"); chosen != nullptr && start(chosen, url))
    return true;
  return start("wslview", url) || start("xdg-open", url);
}

}  // namespace lifelab::view
