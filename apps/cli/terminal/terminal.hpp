#pragma once

#include <termios.h>

#include <array>
#include <csignal>
#include <string>
#include <string_view>
#include <vector>

namespace lifelab::cli {

/// Whether standard output is a terminal that can place text.
bool has_screen();

struct ScreenSize {
  int columns = 80;
  int rows = 24;
};
ScreenSize screen_size();

/// The whole screen and single keys, for as long as this lives. The terminal is as it was found
/// whenever a signal ends or suspends the program. There can be only one at a time.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// Waits for keys, `wake`, a change of size, or at most `seconds`. A key is its character, or
  /// `up`, `down`, `left`, `right`, `home` or `escape`.
  std::vector<std::string> wait(double seconds);
  /// Any thread may call it.
  static void wake();

  /// Writes the lines that differ from those on the screen. Each must fill its row or erase it.
  void show(const std::vector<std::string>& lines);

 private:
  static constexpr std::array signals{SIGINT,  SIGTERM,  SIGHUP,  SIGQUIT, SIGTSTP,
                                      SIGCONT, SIGWINCH, SIGABRT, SIGSEGV, SIGBUS};

  void enter();
  void take_screen();
  void leave();
  void handle(int signal);
  std::vector<std::string> read_keys();

  std::array<struct sigaction, signals.size()> old_actions_{};
  std::vector<std::string> shown_;
  std::string unread_;  ///< the start of an escape sequence
};

}  // namespace lifelab::cli
