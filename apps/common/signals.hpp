#pragma once

#include <filesystem>

#include "common/options/command.hpp"

namespace lifelab::cli {

/// From now on, Ctrl-C and SIGTERM end the program as `leave` does, and a closed pipe ends it
/// quietly.
void handle_signals();

/// From now on, the first Ctrl-C, SIGTERM, SIGHUP or SIGXCPU only sets `was_interrupted`, so that
/// work can be saved. A Ctrl-C or SIGTERM half a second or more later ends the program.
void defer_interrupt(bool defer = true);
bool was_interrupted();

/// The program's status: `code`, or `interrupted` after a signal. After a Ctrl-C that was typed the
/// program dies by SIGINT instead, because only that makes a shell leave its loop or script.
ExitCode leave(ExitCode code);
/// Ends the program from any thread or handler, and removes the file that was being written.
[[noreturn]] void abandon(ExitCode code);

/// A file that is removed if a signal ends the program while this object lives.
class RemovedOnSignal {
 public:
  explicit RemovedOnSignal(std::filesystem::path path);
  RemovedOnSignal(const RemovedOnSignal&) = delete;
  RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;
  ~RemovedOnSignal();

 private:
  std::filesystem::path path_;
};

}  // namespace lifelab::cli
