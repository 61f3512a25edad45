#include "support/platform/process.hpp"

#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>

#include "support/file_error.hpp"
#include "support/platform/files.hpp"
#include "support/platform/windows/win32.hpp"

// windows.h must be included first.
#include <shellapi.h>

namespace lifelab::platform {
namespace {

// The statuses that a POSIX shell reports after SIGHUP and SIGPIPE.
constexpr int hung_up = 129;
constexpr int pipe_closed = 141;

std::atomic<InterruptHandler> interrupt_handler = nullptr;
std::atomic<bool> closed_pipe_ends_program = false;

BOOL WINAPI on_console_event(DWORD event) {
  deliver_interrupt(event);
  return TRUE;
}

std::filesystem::path own_program() {
  std::wstring path(1 << 15, L'\0');  // the maximum path length
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

/// The programs' manifest makes this text UTF-8. Returns null if the process fails to start.
HANDLE start_process(std::string command_line, BOOL shares_streams, DWORD flags) {
  STARTUPINFOA startup{};
  startup.cb = sizeof startup;
  if (shares_streams) {
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = handle_of(standard_input);
    startup.hStdOutput = handle_of(standard_output);
    startup.hStdError = handle_of(standard_error);
  }
  PROCESS_INFORMATION started{};
  if (!CreateProcessA(nullptr, command_line.data(), nullptr, nullptr, shares_streams, flags,
                      nullptr, nullptr, &startup, &started)) {
    return nullptr;
  }
  CloseHandle(started.hThread);
  return started.hProcess;
}

/// Makes `process` end when this one is killed. Its children, such as a browser, survive.
void tie_to_this_process(HANDLE process) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  const HANDLE job = CreateJobObjectW(nullptr, nullptr);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, process);
}

}  // namespace

/// A program is given one line, which it splits into arguments itself. A backslash escapes only a
/// quote, or a backslash in a run that precedes a quote.
std::string quoted_argument(std::string_view argument) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char character : argument) {
    if (character == '"') text.append(backslashes + 1, '\\');
    backslashes = character == '\\' ? backslashes + 1 : 0;
    text += character;
  }
  return text.append(backslashes, '\\') + '"';
}

void deliver_interrupt(DWORD event) {
  const bool is_closing = event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT;
  if (const InterruptHandler handler = interrupt_handler)
    handler({static_cast<int>(event), is_closing});
  // Windows ends the process when this returns, or after five seconds. Use that time for saving.
  if (is_closing) Sleep(INFINITE);
}

void on_closed_pipe() {
  if (closed_pipe_ends_program) exit_at_once(pipe_closed);
}

void start_program(InterruptHandler handler) {
  _setmode(standard_error, _O_BINARY);
  prepare_console();
  std::atexit(restore_console);
  closed_pipe_ends_program = true;
  interrupt_handler = handler;
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

void survive_closed_pipes() { closed_pipe_ends_program = false; }

void die_by(Interrupt /*interrupt*/) { exit_at_once(hung_up); }

// The shell gets a Ctrl-C of its own.
void die_if_ctrl_c_was_typed() {}

void exit_at_once(int status) {
  restore_console();
  std::_Exit(status);
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

// Windows has no `exec`, so this process starts the other one and waits for it.
void become_program(std::string_view name, const std::vector<std::string>& arguments) {
  const std::string program = own_program().replace_filename(name).string() + ".exe";
  std::string command_line = quoted_argument(program);
  for (const std::string& argument : arguments) command_line += ' ' + quoted_argument(argument);
  const HANDLE process = start_process(command_line, TRUE, 0);
  if (process == nullptr) {
    set_errno_from_last_error();
    throw file_error("cannot start", program);
  }
  interrupt_handler = nullptr;  // the other program gets each Ctrl-C too
  tie_to_this_process(process);
  WaitForSingleObject(process, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(process, &status);
  exit_at_once(static_cast<int>(status));
}

bool open_in_browser(const std::string& url) {
  const char* chosen = std::getenv("BROWSER");
  if (chosen != nullptr && start_process(quoted_argument(chosen) + ' ' + quoted_argument(url),
                                         FALSE, DETACHED_PROCESS) != nullptr) {
    return true;
  }
  constexpr INT_PTR last_error_code = 32;
  return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", url.c_str(), nullptr, nullptr,
                                                 SW_SHOWNORMAL)) > last_error_code;
}

bool survives(void (*work)(), unsigned /*seconds*/) {
  work();
  return true;
}

}  // namespace lifelab::platform
