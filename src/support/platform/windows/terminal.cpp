#include "support/platform/terminal.hpp"

#include <array>
#include <atomic>
#include <span>

#include "support/file_error.hpp"
#include "support/platform/files.hpp"
#include "support/platform/windows/win32.hpp"

namespace lifelab::platform {
namespace {

UINT found_code_page = 0;
std::optional<DWORD> found_screen_mode;
DWORD found_keyboard_mode = 0;

HANDLE keyboard = INVALID_HANDLE_VALUE;
std::atomic<bool> is_interrupted = false;

HANDLE wake_up_event() {
  static const HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
  return event;
}

std::optional<DWORD> screen_mode() {
  DWORD mode = 0;
  if (!GetConsoleMode(handle_of(standard_output), &mode)) return std::nullopt;
  return mode;
}

/// Defers Ctrl-C to `wait_for_terminal`, so that the drawing thread restores the screen.
BOOL WINAPI postpone_interrupt(DWORD event) {
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) return FALSE;
  is_interrupted = true;
  wake_terminal();
  return TRUE;
}

std::string text_of(const KEY_EVENT_RECORD& key) {
  constexpr std::array<WORD, 5> keys{VK_UP, VK_DOWN, VK_RIGHT, VK_LEFT, VK_HOME};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (key.wVirtualKeyCode == keys[i]) return {'\x1b', '[', "ABCDH"[i]};
  }
  const wchar_t character = key.uChar.UnicodeChar;
  return character > 0 && character < 128 ? std::string{static_cast<char>(character)} : "";
}

TerminalInput read_console_events() {
  std::array<INPUT_RECORD, 64> events{};
  DWORD count = 0;
  if (!ReadConsoleInputW(keyboard, events.data(), events.size(), &count))
    throw Error("the terminal has closed");
  TerminalInput input;
  for (const INPUT_RECORD& event : std::span{events}.first(count)) {
    if (event.EventType == WINDOW_BUFFER_SIZE_EVENT) input.is_screen_lost = true;
    if (event.EventType == KEY_EVENT && event.Event.KeyEvent.bKeyDown)
      input.keys += text_of(event.Event.KeyEvent);
  }
  return input;
}

}  // namespace

void prepare_console() {
  found_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  found_screen_mode = screen_mode();
  if (!found_screen_mode) return;
  SetConsoleMode(handle_of(standard_output),
                 *found_screen_mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void restore_console() {
  if (found_code_page != 0) SetConsoleOutputCP(found_code_page);
  if (found_screen_mode) SetConsoleMode(handle_of(standard_output), *found_screen_mode);
}

std::optional<TerminalSize> terminal_size(int descriptor) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(handle_of(descriptor), &screen)) return std::nullopt;
  const SMALL_RECT& window = screen.srWindow;
  return TerminalSize{window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

bool has_screen() { return (screen_mode().value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0; }

void take_terminal() {
  // Standard input may have been used to read the pattern.
  if (keyboard == INVALID_HANDLE_VALUE) {
    keyboard = CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE,
                           FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr);
  }
  if (!GetConsoleMode(keyboard, &found_keyboard_mode)) {
    set_errno_from_last_error();
    throw file_error("cannot control", "the terminal");
  }
  SetConsoleCtrlHandler(postpone_interrupt, TRUE);
  SetConsoleMode(keyboard, ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT);
  write_some(standard_output, enter_screen);
}

void give_back_terminal() {
  write_some(standard_output, leave_screen);
  FlushConsoleInputBuffer(keyboard);
  SetConsoleMode(keyboard, found_keyboard_mode);
  SetConsoleCtrlHandler(postpone_interrupt, FALSE);
}

TerminalInput wait_for_terminal(double seconds) {
  // If both are ready the first is reported, and keys must not wait behind a stream of frames.
  const std::array sources{keyboard, wake_up_event()};
  const DWORD ready = WaitForMultipleObjects(sources.size(), sources.data(), FALSE,
                                             static_cast<DWORD>(1000 * seconds));
  if (is_interrupted.exchange(false)) {
    give_back_terminal();
    deliver_interrupt(CTRL_C_EVENT);
    take_terminal();
    return {.keys = "", .is_screen_lost = true};
  }
  return ready == WAIT_OBJECT_0 || ready == WAIT_FAILED ? read_console_events() : TerminalInput{};
}

void wake_terminal() { SetEvent(wake_up_event()); }

}  // namespace lifelab::platform
