#include "support/platform/child.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "support/file_error.hpp"
#include "support/platform/files.hpp"
#include "support/platform/posix/environment.hpp"
#include "support/poll.hpp"

namespace lifelab::platform {

struct Child::State {
  pid_t process = 0;  ///< 0 once it has exited
  int input = -1;
};

Child::Child(const std::vector<std::string>& arguments, const std::filesystem::path& log)
    : state_(std::make_unique<State>()) {
  // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw file_error("cannot start", arguments.front());
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i)
    words[i] = const_cast<char*>(arguments[i].c_str());

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int fault =
      posix_spawnp(&state_->process, words[0], &files, &attributes, words.data(), environment());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[0]);
  if (fault != 0) {
    close(ends[1]);
    throw file_error("cannot start", arguments.front(), fault);
  }
  state_->input = ends[1];
}

Child::~Child() {
  close(state_->input);
  if (state_->process == 0) return;
  kill(-state_->process, SIGKILL);  // its group, since it may be a script that starts the program
  while (waitpid(state_->process, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool Child::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = send(state_->input, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EAGAIN && errno != EINTR) {
      return false;
    } else if (!wait_briefly_to_write(state_->input)) {
      poll_control();
    }
  }
  return true;
}

bool Child::finish() {
  shutdown(state_->input, SHUT_WR);
  // A process that ignores SIGCHLD gets no status, and this then stays at success.
  int status = 0;
  while (waitpid(state_->process, &status, WNOHANG) == 0) {
    poll_control();
    usleep(1000 * brief_wait_milliseconds);
  }
  state_->process = 0;
  return status == 0;
}

}  // namespace lifelab::platform
