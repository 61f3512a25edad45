// The descriptors are the C runtime's. Bytes go straight to the handles behind them, because the
// runtime would change line ends and treat Ctrl-Z as the end of a file.
#include "support/platform/files.hpp"

#include <io.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "support/platform/windows/win32.hpp"

namespace lifelab::platform {
namespace {

constexpr std::size_t most_bytes_at_once = 1 << 30;

/// Uses all share modes, so that an open file can be read or removed, as under POSIX.
int open_file(const std::filesystem::path& path, DWORD access, DWORD disposition) {
  const HANDLE file =
      CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file != INVALID_HANDLE_VALUE) return _open_osfhandle(reinterpret_cast<intptr_t>(file), 0);
  set_errno_from_last_error();
  if (std::error_code ignored; errno == EACCES)
    errno = std::filesystem::is_directory(path, ignored) ? EISDIR : EACCES;
  return -1;
}

bool is_held_by_another(DWORD error) {
  return error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
}

}  // namespace

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

void set_errno_from_last_error() {
  const DWORD error = GetLastError();
  const auto nearest = std::system_category().default_error_condition(static_cast<int>(error));
  errno = nearest.category() == std::generic_category() ? nearest.value() : EIO;
  if (error == ERROR_SHARING_VIOLATION) errno = EBUSY;
  if (error == ERROR_PIPE_BUSY) errno = EAGAIN;
  if (error == ERROR_BROKEN_PIPE || error == ERROR_NO_DATA || error == ERROR_PIPE_NOT_CONNECTED)
    errno = EPIPE;
}

bool names_standard_output(std::string_view /*path*/) { return false; }

void discard_standard_output() { _dup2(open_device_or_pipe("NUL"), standard_output); }

bool is_device_or_pipe(const std::filesystem::path& path) {
  // Windows makes `NUL` into `\\.\NUL`, and pipes are named `\\.\pipe\NAME`.
  std::array<wchar_t, MAX_PATH> full{};
  const DWORD length = GetFullPathNameW(path.c_str(), full.size(), full.data(), nullptr);
  return length < full.size() && std::wstring_view{full.data(), length}.starts_with(LR"(\\.\)");
}

bool may_write(const std::filesystem::path& path) {
  constexpr int to_write = 2;
  return is_device_or_pipe(path) || _waccess(path.c_str(), to_write) == 0;
}

int open_to_read(const std::filesystem::path& path) {
  return open_file(path, GENERIC_READ, OPEN_EXISTING);
}

int open_device_or_pipe(const std::filesystem::path& path) {
  return open_file(path, GENERIC_WRITE, OPEN_EXISTING);
}

int open_to_overwrite(const std::filesystem::path& path) {
  return open_file(path, GENERIC_WRITE, TRUNCATE_EXISTING);
}

// Here a new file inherits the permissions of its folder.
int create_file(const std::filesystem::path& path, const std::filesystem::path& /*model*/) {
  return open_file(path, GENERIC_WRITE, CREATE_NEW);
}

std::ptrdiff_t read_some(int descriptor, std::span<char> bytes) {
  const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
  DWORD count = 0;
  if (ReadFile(handle_of(descriptor), bytes.data(), size, &count, nullptr)) return count;
  set_errno_from_last_error();
  return errno == EPIPE ? 0 : -1;  // the writer has closed its end
}

std::ptrdiff_t write_some(int descriptor, std::string_view bytes) {
  const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
  DWORD count = 0;
  if (WriteFile(handle_of(descriptor), bytes.data(), size, &count, nullptr)) return count;
  set_errno_from_last_error();
  if (errno == EPIPE) on_closed_pipe();
  return -1;
}

bool wait_briefly_to_read(int descriptor) {
  // Peeking fails on a file and at the end of a pipe, and reading those does not wait.
  const auto is_ready = [file = handle_of(descriptor)] {
    DWORD waiting = 0;
    return !PeekNamedPipe(file, nullptr, 0, nullptr, &waiting, nullptr) || waiting != 0;
  };
  if (is_ready()) return true;
  Sleep(1);  // kept short, because arriving bytes do not end the sleep
  return is_ready();
}

// The write itself blocks.
bool wait_briefly_to_write(int /*descriptor*/) { return true; }

bool sync_file(int descriptor) {
  if (FlushFileBuffers(handle_of(descriptor)) || GetLastError() == ERROR_INVALID_FUNCTION)
    return true;
  set_errno_from_last_error();
  return false;
}

bool close_file(int descriptor) { return _close(descriptor) == 0; }

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  // A file that is open cannot be replaced, and virus scanners open each new one for a moment.
  for (int attempt = 0; attempt < 50; ++attempt) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
      return true;
    if (!is_held_by_another(GetLastError())) {
      set_errno_from_last_error();
      return false;
    }
    Sleep(20);
  }
  errno = EBUSY;
  return false;
}

void remove_file(const wchar_t* path) { DeleteFileW(path); }

}  // namespace lifelab::platform
