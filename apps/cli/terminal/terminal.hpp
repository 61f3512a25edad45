#pragma once

#include <string>
#include <vector>

#include "support/platform/terminal.hpp"

namespace lifelab::cli {

platform::TerminalSize screen_size();

/// Takes over the screen and the keyboard while it exists. The terminal is restored whenever a
/// signal ends or suspends the program. Only one may exist at a time.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { platform::give_back_terminal(); }

  /// Waits for keys, `platform::wake_terminal`, a resize, or at most `seconds`. A key is its
  /// character, or `up`, `down`, `left`, `right`, `home` or `escape`.
  std::vector<std::string> wait(double seconds);

  /// Writes the lines that differ from those on the screen. Each must fill its row or erase it.
  void show(const std::vector<std::string>& lines);

 private:
  std::vector<std::string> shown_;
  std::string unread_;  ///< the start of an escape sequence
};

}  // namespace lifelab::cli
