#include "support/platform/terminal.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/file_error.hpp"
#include "support/platform/posix/signals.hpp"

namespace lifelab::platform {
namespace {

constexpr std::array caught_signals{SIGINT,  SIGTERM,  SIGHUP,  SIGQUIT, SIGTSTP,
                                    SIGCONT, SIGWINCH, SIGABRT, SIGSEGV, SIGBUS};
std::array<struct sigaction, caught_signals.size()> old_actions{};

// State for the signal handlers. The descriptors stay open until the program ends.
int keyboard = -1;
std::array<int, 2> events{-1, -1};  // a pipe of signal numbers; 0 is a plain wake-up
termios found_modes{};

void write_to_screen(std::string_view text) {
  [[maybe_unused]] const auto written = write(STDOUT_FILENO, text.data(), text.size());
}

void take_screen() {
  termios modes = found_modes;
  modes.c_lflag &= ~(ICANON | ECHO);
  modes.c_iflag &= ~IXON;
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  tcsetattr(keyboard, TCSANOW, &modes);
  write_to_screen(enter_screen);
}

void give_back_screen() {
  write_to_screen(leave_screen);
  tcsetattr(keyboard, TCSAFLUSH, &found_modes);
}

void post_event(int signal) {
  const int saved_errno = errno;
  const auto byte = static_cast<unsigned char>(signal);
  [[maybe_unused]] const auto written = write(events[1], &byte, 1);
  errno = saved_errno;
}

void on_signal(int signal, siginfo_t* info, void* /*context*/) {
  note_sender(*info);
  if (signal == SIGABRT || signal == SIGSEGV || signal == SIGBUS) {
    give_back_screen();
    die_by_signal(signal);
  }
  post_event(signal);
}

/// Standard input may have been used to read the pattern.
int open_keyboard() {
  if (isatty(STDIN_FILENO) != 0) return STDIN_FILENO;
  const int controlling = open("/dev/tty", O_RDONLY | O_CLOEXEC);
  return controlling >= 0 ? controlling : STDOUT_FILENO;
}

/// Returns whether there are keys to read. Avoids `poll`, which fails on /dev/tty under macOS.
bool wait_for_keys_or_events(double seconds) {
  fd_set ready;
  FD_ZERO(&ready);
  FD_SET(events[0], &ready);
  FD_SET(keyboard, &ready);
  const auto microseconds = static_cast<std::int64_t>(1e6 * seconds);
  timeval limit{microseconds / 1'000'000, static_cast<suseconds_t>(microseconds % 1'000'000)};
  return select(std::max(events[0], keyboard) + 1, &ready, nullptr, nullptr, &limit) > 0 &&
         FD_ISSET(keyboard, &ready);
}

void act_on(int signal) {
  if (signal == SIGWINCH) return;
  if (signal == SIGCONT) return take_screen();  // after a stop that no handler can see
  give_back_terminal();
  raise(signal);
  take_terminal();
}

}  // namespace

std::optional<TerminalSize> terminal_size(int descriptor) {
  if (isatty(descriptor) == 0) return std::nullopt;
  TerminalSize size;
  if (winsize told{}; ioctl(descriptor, TIOCGWINSZ, &told) == 0) {
    if (told.ws_col != 0) size.columns = told.ws_col;
    if (told.ws_row != 0) size.rows = told.ws_row;
  }
  return size;
}

bool has_screen() {
  const char* kind = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (kind == nullptr || std::string_view{kind} != "dumb");
}

void take_terminal() {
  if (keyboard < 0) {
    if (pipe(events.data()) != 0) throw file_error("cannot listen to", "the terminal");
    for (const int end : events) fcntl(end, F_SETFL, O_NONBLOCK);
    keyboard = open_keyboard();
  }
  tcdrain(keyboard);  // in the background this waits for the foreground, where signals still kill
  if (tcgetattr(keyboard, &found_modes) != 0) throw file_error("cannot control", "the terminal");
  struct sigaction action {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_RESTART | SA_SIGINFO;
  for (std::size_t i = 0; i < caught_signals.size(); ++i)
    sigaction(caught_signals[i], &action, &old_actions[i]);
  take_screen();
}

void give_back_terminal() {
  give_back_screen();
  for (std::size_t i = 0; i < caught_signals.size(); ++i)
    sigaction(caught_signals[i], &old_actions[i], nullptr);
}

TerminalInput wait_for_terminal(double seconds) {
  const bool has_keys = wait_for_keys_or_events(seconds);
  TerminalInput input;
  for (unsigned char signal = 0; read(events[0], &signal, 1) == 1;) {
    if (signal == 0) continue;
    act_on(signal);
    input.is_screen_lost = true;
  }
  // After a suspension the shell has consumed the keys, so reading would block.
  if (!has_keys || input.is_screen_lost) return input;
  std::array<char, 256> bytes{};
  const auto count = read(keyboard, bytes.data(), bytes.size());
  if (count <= 0) throw Error("the terminal has closed");
  input.keys.assign(bytes.data(), count);
  return input;
}

void wake_terminal() { post_event(0); }

}  // namespace lifelab::platform
