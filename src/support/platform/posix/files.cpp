#include "support/platform/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace lifelab::platform {
namespace {

bool wait_briefly(int descriptor, short event) {
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, brief_wait_milliseconds) > 0;
}

}  // namespace

bool names_standard_output(std::string_view path) { return path == "/dev/stdout"; }

void discard_standard_output() { dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO); }

bool is_device_or_pipe(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::is_other(path, missing);
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

int open_to_read(const std::filesystem::path& path) {
  return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

int open_device_or_pipe(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (std::error_code ignored; descriptor < 0 && errno == ENXIO)
    errno = std::filesystem::is_fifo(path, ignored) ? EAGAIN : ENXIO;
  return descriptor;
}

int open_to_overwrite(const std::filesystem::path& path) {
  return open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
}

int create_file(const std::filesystem::path& path, const std::filesystem::path& model) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (struct stat old{}; descriptor >= 0 && stat(model.c_str(), &old) == 0)
    fchmod(descriptor, old.st_mode & 0777);
  return descriptor;
}

std::ptrdiff_t read_some(int descriptor, std::span<char> bytes) {
  return read(descriptor, bytes.data(), bytes.size());
}

std::ptrdiff_t write_some(int descriptor, std::string_view bytes) {
  return write(descriptor, bytes.data(), bytes.size());
}

bool wait_briefly_to_read(int descriptor) { return wait_briefly(descriptor, POLLIN); }

bool wait_briefly_to_write(int descriptor) { return wait_briefly(descriptor, POLLOUT); }

bool sync_file(int descriptor) {
  return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool close_file(int descriptor) { return close(descriptor) == 0; }

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return true;
  // A mount point gives EBUSY, and another user's file in a folder such as /tmp gives EPERM.
  if (errno == EPERM) errno = EBUSY;
  return false;
}

void remove_file(const char* path) { unlink(path); }

}  // namespace lifelab::platform
