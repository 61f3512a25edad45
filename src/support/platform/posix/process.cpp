#include "support/platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <array>
#include <atomic>
#include <cstdlib>
#include <filesystem>

#include <climits>

#include "support/file_error.hpp"
#include "support/platform/posix/environment.hpp"
#include "support/platform/posix/signals.hpp"

namespace lifelab::platform {
namespace {

#ifdef __APPLE__

constexpr std::array browser_openers{"open"};

std::filesystem::path own_program() {
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data());
}

#else

constexpr std::array browser_openers{"wslview", "xdg-open"};

std::filesystem::path own_program() { return std::filesystem::canonical("/proc/self/exe"); }

#endif

std::atomic<InterruptHandler> interrupt_handler = nullptr;
std::atomic<bool> was_typed = false;

void on_interrupt(int number, siginfo_t* signal, void* /*context*/) {
  note_sender(*signal);
  interrupt_handler.load()({number, number == SIGHUP || number == SIGXCPU});
}

/// Uses a new process group, so that Ctrl-C ends the server and not the browser.
bool start_apart(std::string program, std::string argument) {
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
  const int fault =
      posix_spawnp(nullptr, words[0], &files, &attributes, words.data(), environment());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return fault == 0;
}

}  // namespace

void note_sender(const siginfo_t& signal) {
  // A typed Ctrl-C has no sender PID. Neither does a signal from outside a container, but its
  // `si_code` shows that it came from `kill`.
  if (signal.si_signo == SIGINT && signal.si_pid == 0 && signal.si_code != SI_USER)
    was_typed = true;
}

void die_by_signal(int number) {
  std::signal(number, SIG_DFL);
  raise(number);
}

void start_program(InterruptHandler handler) {
  interrupt_handler = handler;
  struct sigaction action {};
  action.sa_sigaction = on_interrupt;
  action.sa_flags = SA_RESTART | SA_SIGINFO | SA_NODEFER;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  sigaction(SIGXCPU, &action, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
    sigaction(SIGHUP, &action, nullptr);  // as `nohup` wants
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is then a failed write like any other
}

void survive_closed_pipes() { std::signal(SIGPIPE, SIG_IGN); }

void die_by(Interrupt interrupt) { die_by_signal(interrupt.number); }

void die_if_ctrl_c_was_typed() {
  if (was_typed) die_by_signal(SIGINT);
}

void exit_at_once(int status) { _exit(status); }

int process_id() { return getpid(); }

void become_program(std::string_view name, const std::vector<std::string>& arguments) {
  std::string program = own_program().replace_filename(name);
  std::vector<char*> words{program.data()};
  for (const std::string& argument : arguments)
    words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  execv(program.c_str(), words.data());
  throw file_error("cannot start", program);
}

bool open_in_browser(const std::string& url) {
  std::signal(SIGCHLD, SIG_IGN);  // nothing waits for it
  if (const char* chosen = std::getenv("BROWSER"); chosen != nullptr && start_apart(chosen, url))
    return true;
  for (const char* opener : browser_openers) {
    if (start_apart(opener, url)) return true;
  }
  return false;
}

bool survives(void (*work)(), unsigned seconds) {
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    alarm(seconds);
    work();
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return child > 0 && status == 0;
}

}  // namespace lifelab::platform
