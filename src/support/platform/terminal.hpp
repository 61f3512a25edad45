#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lifelab::platform {

/// A terminal that does not tell its size is taken to have this one.
struct TerminalSize {
  int columns = 80;
  int rows = 24;
};

/// Nothing if the descriptor is no terminal.
std::optional<TerminalSize> terminal_size(int descriptor);
/// Whether the standard output is a terminal that can place text by escape sequences.
bool has_screen();

/// Takes the whole screen, and keys as they are pressed. Until `give_back_terminal`, the terminal
/// is also given back whenever a signal ends or suspends the program. Throws `FileError`.
void take_terminal();
void give_back_terminal();

struct TerminalInput {
  /// As a VT100 sends them: the up arrow is `\x1b[A`.
  std::string keys;
  /// The size has changed or another program has had the screen, so all must be drawn again.
  bool is_screen_lost = false;
};

/// Waits for keys, a change of size, `wake_terminal`, or at most `seconds`. Interrupts reach their
/// handler only during this call. Throws `Error` if the terminal has closed.
TerminalInput wait_for_terminal(double seconds);
/// Any thread may call it.
void wake_terminal();

// For the two implementations: the other screen, no cursor and no wrapping; and back.
inline constexpr std::string_view enter_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
inline constexpr std::string_view leave_screen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

}  // namespace lifelab::platform
