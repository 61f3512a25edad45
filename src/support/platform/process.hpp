// The life of a program. Only the programs call these: a library must leave signals alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lifelab::platform {

/// A request to end: Ctrl-C, SIGTERM, SIGHUP or SIGXCPU, or Ctrl-Break or a closed console window.
struct Interrupt {
  int number;
  /// The terminal has gone or the time is up, which the system may say more than once.
  bool is_from_system;
};

/// Runs as a signal handler under POSIX, and on a thread of its own under Windows.
using InterruptHandler = void (*)(Interrupt);

/// The first call of a program. From now on interrupts go to `handler`, the terminal shows UTF-8,
/// and writing to a pipe whose reader has gone ends the program quietly.
void start_program(InterruptHandler handler);

// An `InterruptHandler` may call these four.

/// From now on, writing to a pipe whose reader has gone is a failed write like any other.
void survive_closed_pipes();
/// Ends the program as if it had no handler.
void die_by(Interrupt interrupt);
/// A POSIX shell leaves its loop or script after a Ctrl-C only if the program dies by that signal.
void die_if_ctrl_c_was_typed();
/// Runs no destructor and waits for no thread.
[[noreturn]] void exit_at_once(int status);

int process_id();

/// Hands over to the program of this name that lies beside the running one, and ends as that does.
/// Throws `FileError` if it cannot be started.
[[noreturn]] void become_program(std::string_view name, const std::vector<std::string>& arguments);

/// Starts `$BROWSER`, or else the desktop's own opener, and says whether there was one.
bool open_in_browser(const std::string& url);

}  // namespace lifelab::platform
