#pragma once

#include <string>
#include <string_view>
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
  ~Terminal();

  /// Waits for keys, `wake`, a change of size, or at most `seconds`. A key is its character, or
  /// `up`, `down`, `left`, `right`, `home` or `escape`.
  std::vector<std::string> wait(double seconds);
  /// Any thread may call it.
  static void wake();

  /// Writes the lines that differ from those on the screen. Each must fill its row or erase it.
  void show(const std::vector<std::string>& lines);

 private:
  std::vector<std::string> take_keys();

  std::vector<std::string> shown_;
  std::string unread_;  ///< the start of an escape sequence
};

}  // namespace lifelab::cli
