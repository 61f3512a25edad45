#include "common/signals.hpp"

#include <atomic>
#include <chrono>
#include <cstdint>
#include <utility>

#include "support/platform/files.hpp"
#include "support/platform/process.hpp"

namespace lifelab::cli {
namespace {

std::atomic<bool> is_deferred = false;
std::atomic<std::int64_t> first_interrupt = 0;  // in milliseconds
std::atomic<const std::filesystem::path::value_type*> file_to_remove = nullptr;

void remove_draft() {
  if (const auto* path = file_to_remove.load()) platform::remove_file(path);
}

void on_interrupt(platform::Interrupt interrupt) {
  // The system repeats its signals, so a second one does not mean that the user wants to quit now.
  const bool is_from_system = interrupt.is_from_system;
  if (is_from_system && !is_deferred) {
    remove_draft();
    platform::die_by(interrupt);
  }
  // The same signal may have ended the reader of our output, and the work is not saved yet.
  platform::survive_closed_pipes();
  const std::int64_t now =
      1 + std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds{1};
  std::int64_t first = 0;
  // `timeout` and some shells send one signal twice, to the process and to its group.
  if (is_deferred &&
      (first_interrupt.compare_exchange_strong(first, now) || now - first < 500 || is_from_system))
    return;
  abandon(interrupted);
}

}  // namespace

void handle_signals() { platform::start_program(on_interrupt); }

void defer_interrupt(bool defer) { is_deferred = defer; }

bool was_interrupted() { return first_interrupt != 0; }

ExitCode leave(ExitCode code) {
  platform::die_if_ctrl_c_was_typed();
  return was_interrupted() ? interrupted : code;
}

void abandon(ExitCode code) {
  remove_draft();
  platform::exit_at_once(leave(code));
}

RemovedOnSignal::RemovedOnSignal(std::filesystem::path path) : path_(std::move(path)) {
  file_to_remove = path_.c_str();
}

RemovedOnSignal::~RemovedOnSignal() { file_to_remove = nullptr; }

}  // namespace lifelab::cli
