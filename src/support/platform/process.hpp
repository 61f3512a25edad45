// Process startup, signals and exit. Only programs call these: a library must not touch signals.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifelab::platform {

/// A request to end: Ctrl-C, SIGTERM, SIGHUP or SIGXCPU, or Ctrl-Break or a closed console window.
struct Interrupt {
  int number;
  /// The terminal has closed or the CPU time is used up. The system may signal this repeatedly.
  bool is_from_system;
};

/// Runs as a signal handler under POSIX, and on a separate thread under Windows.
using InterruptHandler = void (*)(Interrupt);

/// Call this first in a program. Afterwards interrupts go to `handler`, the terminal shows UTF-8,
/// and writing to a closed pipe ends the program quietly.
void start_program(InterruptHandler handler);

// An `InterruptHandler` may call these four.

/// Makes writing to a closed pipe an ordinary write error.
void survive_closed_pipes();
/// Ends the program as if it had no handler.
void die_by(Interrupt interrupt);
/// A POSIX shell leaves its loop or script after a Ctrl-C only if the program dies by that signal.
void die_if_ctrl_c_was_typed();
/// Runs no destructor and waits for no thread.
[[noreturn]] void exit_at_once(int status);

int process_id();

/// Calls `work`, which must not throw, and returns false if it crashed or took over `seconds`. It
/// runs in a copy of this process, which must have one thread. Windows just calls it.
bool survives(void (*work)(), unsigned seconds);

/// Runs the program `name` from this executable's folder instead, and exits with its status. Throws
/// `FileError` if it cannot be started.
[[noreturn]] void become_program(std::string_view name, const std::vector<std::string>& arguments);

/// Starts `$BROWSER`, or else the desktop's own opener, and returns whether there was one.
bool open_in_browser(const std::string& url);

}  // namespace lifelab::platform
