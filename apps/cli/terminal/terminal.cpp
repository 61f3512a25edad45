#include "cli/terminal/terminal.hpp"

#include <array>

#include <fmt/core.h>

#include "common/output/console.hpp"
#include "support/platform/files.hpp"

namespace lifelab::cli {
namespace {

std::string key_of_sequence(std::string_view sequence) {
  constexpr std::array names{"up", "down", "right", "left"};
  if (sequence.back() >= 'A' && sequence.back() <= 'D') return names[sequence.back() - 'A'];
  return sequence.back() == 'H' || sequence == "1~" || sequence == "7~" ? "home" : "";
}

}  // namespace

platform::TerminalSize screen_size() {
  return platform::terminal_size(platform::standard_output).value_or(platform::TerminalSize{});
}

Terminal::Terminal() {
  flush_output();
  platform::take_terminal();
}

std::vector<std::string> Terminal::wait(double seconds) {
  const platform::TerminalInput input = platform::wait_for_terminal(seconds);
  if (input.is_screen_lost) shown_.clear();
  unread_ += input.keys;
  std::vector<std::string> keys;
  while (!unread_.empty()) {
    std::size_t length = 1;
    if (unread_.starts_with("\x1b[") || unread_.starts_with("\x1bO")) {
      const std::size_t last = unread_.find_first_not_of("0123456789;", 2);
      if (last == std::string::npos) break;
      length = last + 1;
      keys.push_back(key_of_sequence(std::string_view{unread_}.substr(2, length - 2)));
    } else {
      keys.push_back(unread_[0] == '\x1b' ? "escape" : unread_.substr(0, 1));
    }
    unread_.erase(0, length);
  }
  return keys;
}

void Terminal::show(const std::vector<std::string>& lines) {
  std::string changes;
  for (std::size_t row = 0; row < lines.size(); ++row) {
    if (row >= shown_.size() || lines[row] != shown_[row])
      changes += fmt::format("\x1b[{};1H{}", row + 1, lines[row]);
  }
  shown_ = lines;
  if (changes.empty()) return;
  print("\x1b[?2026h" + changes + "\x1b[?2026l");  // as one update, if the terminal supports it
  flush_output();
}

}  // namespace lifelab::cli
