#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lifelab::platform {

/// The defaults apply if a terminal does not report its size.
struct TerminalSize {
  int columns = 80;
  int rows = 24;
};

/// Returns nothing if the descriptor is not a terminal.
std::optional<TerminalSize> terminal_size(int descriptor);
/// Whether the standard output is a terminal that supports cursor positioning.
bool has_screen();

/// Switches to full screen and unbuffered keys. Until `give_back_terminal`, the terminal is also
/// restored whenever a signal ends or suspends the program. Throws `FileError`.
void take_terminal();
void give_back_terminal();

struct TerminalInput {
  /// As a VT100 sends them: the up arrow is `\x1b[A`.
  std::string keys;
  /// The size has changed or another program has used the screen, so everything must be redrawn.
  bool is_screen_lost = false;
};

/// Waits for keys, a change of size, `wake_terminal`, or at most `seconds`. Interrupts reach their
/// handler only during this call. Throws `Error` if the terminal has closed.
TerminalInput wait_for_terminal(double seconds);
/// Any thread may call it.
void wake_terminal();

// Shared by both implementations: enter and leave the alternate screen, without cursor or wrap.
inline constexpr std::string_view enter_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
inline constexpr std::string_view leave_screen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

}  // namespace lifelab::platform
