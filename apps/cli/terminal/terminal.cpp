#include "cli/terminal/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "common/output/console.hpp"
#include "common/signals.hpp"
#include "support/file_error.hpp"

namespace lifelab::cli {
namespace {

// The other screen, no cursor and no wrapping; and back.
constexpr std::string_view on_entry = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view on_exit = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

// What signal handlers need. The descriptors stay open until the program ends.
int keyboard = -1;
std::array<int, 2> events{-1, -1};  // a pipe of signal numbers; 0 is a plain wake-up
termios found_modes{};

void give_back_screen() {
  [[maybe_unused]] const auto written = write(STDOUT_FILENO, on_exit.data(), on_exit.size());
  tcsetattr(keyboard, TCSAFLUSH, &found_modes);
}

void on_signal(int signal) {
  const int saved_errno = errno;
  if (signal == SIGABRT || signal == SIGSEGV || signal == SIGBUS) {
    give_back_screen();
    std::signal(signal, SIG_DFL);
    raise(signal);
  }
  const auto byte = static_cast<unsigned char>(signal);
  [[maybe_unused]] const auto written = write(events[1], &byte, 1);
  errno = saved_errno;
}

/// Standard input may have been the pattern.
int open_keyboard() {
  if (isatty(STDIN_FILENO) != 0) return STDIN_FILENO;
  const int controlling = open("/dev/tty", O_RDONLY | O_CLOEXEC);
  return controlling >= 0 ? controlling : STDOUT_FILENO;
}

std::string key_of_sequence(std::string_view sequence) {
  constexpr std::array names{"up", "down", "right", "left"};
  if (sequence.back() >= 'A' && sequence.back() <= 'D') return names[sequence.back() - 'A'];
  return sequence.back() == 'H' || sequence == "1~" || sequence == "7~" ? "home" : "";
}

}  // namespace

bool has_screen() {
  const char* kind = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (kind == nullptr || std::string_view{kind} != "dumb");
}

ScreenSize screen_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
    return {};
  return {size.ws_col, size.ws_row};
}

Terminal::Terminal() {
  keyboard = open_keyboard();
  if (pipe(events.data()) != 0) throw file_error("cannot listen to", "the terminal");
  for (const int end : events) fcntl(end, F_SETFL, O_NONBLOCK);
  enter();
}

Terminal::~Terminal() { leave(); }

void Terminal::enter() {
  tcdrain(keyboard);  // in the background this waits for the foreground, where signals still kill
  if (tcgetattr(keyboard, &found_modes) != 0) throw file_error("cannot control", "the terminal");
  struct sigaction action {};
  action.sa_sigaction = [](int signal, siginfo_t* info, void* /*context*/) {
    note_sender(*info);
    on_signal(signal);
  };
  action.sa_flags = SA_RESTART | SA_SIGINFO;
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &action, &old_actions_[i]);
  take_screen();
}

void Terminal::take_screen() {
  termios modes = found_modes;
  modes.c_lflag &= ~(ICANON | ECHO);
  modes.c_iflag &= ~IXON;
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  tcsetattr(keyboard, TCSANOW, &modes);
  print(on_entry);
  flush_output();
  shown_.clear();
}

void Terminal::leave() {
  give_back_screen();
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &old_actions_[i], nullptr);
}

void Terminal::handle(int signal) {
  if (signal == SIGWINCH) return shown_.clear();
  if (signal == SIGCONT) return take_screen();  // after a stop that no handler can see
  leave();
  raise(signal);
  enter();
}

void Terminal::wake() { on_signal(0); }

std::vector<std::string> Terminal::wait(double seconds) {
  std::array<pollfd, 2> sources{{{events[0], POLLIN, 0}, {keyboard, POLLIN, 0}}};
  poll(sources.data(), sources.size(), static_cast<int>(1000 * seconds));
  bool was_signalled = false;
  for (unsigned char signal = 0; read(events[0], &signal, 1) == 1;) {
    if (signal != 0) handle(signal);
    was_signalled |= signal != 0;
  }
  // After a suspension the shell has had the keys, and reading would block.
  return sources[1].revents != 0 && !was_signalled ? read_keys() : std::vector<std::string>{};
}

std::vector<std::string> Terminal::read_keys() {
  std::array<char, 256> bytes{};
  const auto count = read(keyboard, bytes.data(), bytes.size());
  if (count <= 0) throw Error("the terminal has closed");
  unread_.append(bytes.data(), count);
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
  print("\x1b[?2026h" + changes + "\x1b[?2026l");  // as one update, where a terminal knows how
  flush_output();
}

}  // namespace lifelab::cli
