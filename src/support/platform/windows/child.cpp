#include "support/platform/child.hpp"

#include <algorithm>
#include <cerrno>

#include "support/file_error.hpp"
#include "support/platform/files.hpp"
#include "support/platform/windows/win32.hpp"
#include "support/poll.hpp"

namespace lifelab::platform {
namespace {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

/// Converts from UTF-8.
std::wstring wide_text(const std::string& text) {
  return std::filesystem::path{std::u8string{text.begin(), text.end()}}.wstring();
}

}  // namespace

struct Child::State {
  OwnedHandle process;
  OwnedHandle input;
};

Child::Child(const std::vector<std::string>& arguments, const std::filesystem::path& log)
    : state_(std::make_unique<State>()) {
  const auto check = [&](bool has_worked) {
    if (has_worked) return;
    set_errno_from_last_error();
    throw file_error("cannot start", arguments.front());
  };
  // `CreateProcess` would look in the current folder first.
  std::wstring program(1 << 15, L'\0');  // the maximum path length
  const wchar_t* const folders = _wgetenv(L"PATH");
  if (folders == nullptr ||
      SearchPathW(folders, wide_text(arguments.front()).c_str(), L".exe",
                  static_cast<DWORD>(program.size()), program.data(), nullptr) == 0) {
    throw file_error("cannot start", arguments.front(), ENOENT);
  }
  std::string line;
  for (const std::string& argument : arguments) line += quoted_argument(argument) + ' ';

  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  HANDLE input = nullptr;
  check(CreatePipe(&startup.hStdInput, &input, &inherited, 1 << 20));
  const OwnedHandle their_input{startup.hStdInput};
  state_->input.reset(input);
  SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0);
  startup.hStdOutput = startup.hStdError =
      CreateFileW(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_NEW, 0, nullptr);
  check(startup.hStdOutput != INVALID_HANDLE_VALUE);
  const OwnedHandle their_output{startup.hStdOutput};
  PROCESS_INFORMATION started{};
  check(CreateProcessW(program.c_str(), wide_text(line).data(), nullptr, nullptr, TRUE,
                       CREATE_NO_WINDOW, nullptr, nullptr, &startup, &started));
  CloseHandle(started.hThread);
  state_->process.reset(started.hProcess);
}

Child::~Child() {
  TerminateProcess(state_->process.get(), 1);
  WaitForSingleObject(state_->process.get(), INFINITE);
}

bool Child::write(std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 20));
    if (!WriteFile(state_->input.get(), bytes.data(), size, &count, nullptr)) return false;
  }
  return true;
}

bool Child::finish() {
  state_->input.reset();
  while (WaitForSingleObject(state_->process.get(), brief_wait_milliseconds) == WAIT_TIMEOUT)
    poll_control();
  DWORD status = 1;
  GetExitCodeProcess(state_->process.get(), &status);
  return status == 0;
}

}  // namespace lifelab::platform
