#include "common/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace lifelab::cli {
namespace {

std::atomic<bool> is_deferred = false;
std::atomic<std::int64_t> first_interrupt = 0;  // in milliseconds
std::atomic<bool> was_typed = false;
std::atomic<const char*> file_to_remove = nullptr;

void die_by(int signal) {
  std::signal(signal, SIG_DFL);
  raise(signal);
}

void remove_draft() {
  if (const char* path = file_to_remove) unlink(path);
}

void on_interrupt(int signal, siginfo_t* info, void* /*context*/) {
  note_sender(*info);
  // The system repeats these two by itself, so they never mean that the user has lost patience.
  const bool is_from_system = signal == SIGHUP || signal == SIGXCPU;
  if (is_from_system && !is_deferred) {
    remove_draft();
    die_by(signal);
  }
  // The same signal may have ended the reader of our output, and the work is not saved yet.
  std::signal(SIGPIPE, SIG_IGN);
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = 1 + time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  // `timeout` and some shells send one signal twice, to the process and to its group.
  if (is_deferred &&
      (first_interrupt.compare_exchange_strong(first, now) || now - first < 500 || is_from_system))
    return;
  abandon(interrupted);
}

}  // namespace

void handle_signals() {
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

void defer_interrupt(bool defer) { is_deferred = defer; }

bool was_interrupted() { return first_interrupt != 0; }

void note_sender(const siginfo_t& signal) {
  // No process sends a typed Ctrl-C. Nor does one seem to from outside a container, but the code
  // then says that it came from `kill`.
  if (signal.si_signo == SIGINT && signal.si_pid == 0 && signal.si_code != SI_USER)
    was_typed = true;
}

ExitCode leave(ExitCode code) {
  if (was_typed) die_by(SIGINT);
  return was_interrupted() ? interrupted : code;
}

void abandon(ExitCode code) {
  remove_draft();
  _exit(leave(code));
}

RemovedOnSignal::RemovedOnSignal(const std::filesystem::path& path) : path_(path.string()) {
  file_to_remove = path_.c_str();
}

RemovedOnSignal::~RemovedOnSignal() { file_to_remove = nullptr; }

}  // namespace lifelab::cli
