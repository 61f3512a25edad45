#include "format/streams/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "format/streams/source.hpp"
#include "support/file_error.hpp"
#include "support/stopwatch.hpp"

namespace lifelab {
namespace {

namespace fs = std::filesystem;

FileError cannot_write(std::string_view name, int number = errno) {
  return file_error("cannot write", name, number);
}

bool is_replaceable(const fs::path& path) {
  std::error_code ignored;
  return !fs::is_other(fs::status(path, ignored));
}

fs::path link_target(fs::path path, std::string_view name) {
  std::error_code ignored;
  for (int links = 0; fs::is_symlink(path, ignored); ++links) {
    if (links == 40) throw cannot_write(name, ELOOP);
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

}  // namespace

void write_all(int descriptor, std::string_view bytes, std::string_view name,
               const IsStopped& is_stopped) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw cannot_write(name);
    if (count < 0 && !wait_briefly(descriptor, POLLOUT) && is_stopped) is_stopped();
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

OutputFile::OutputFile(const fs::path& path, IsStopped is_stopped)
    : is_stopped_(std::move(is_stopped)),
      name_(path.string()),
      sink_([this](std::string_view bytes) { write_all(descriptor_, bytes, name_, is_stopped_); }) {
  if (is_replaceable(path)) {
    target_ = link_target(path, name_);
    open_draft();
  } else {
    target_ = path;
    open_directly();
  }
}

void OutputFile::open_directly() {
  // Opened without blocking, a named pipe fails with ENXIO for as long as it has no reader.
  for (const Stopwatch waiting;
       (descriptor_ = open(target_.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC)) < 0;) {
    const int number = errno;
    if (std::error_code ignored; number != ENXIO || !fs::is_fifo(target_, ignored))
      throw cannot_write(name_, number);
    if (is_stopped_ && is_stopped_() && waiting.seconds() > 1) {
      throw FileError(
          fmt::format("cannot write {}: nothing reads from this pipe", printable(name_)),
          std::make_error_code(std::errc::broken_pipe));
    }
    wait_briefly(-1, 0);
  }
}

void OutputFile::open_draft() {
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (!exists && (errno != ENOENT || !target_.has_filename())) throw cannot_write(name_);
  if (exists && S_ISDIR(old.st_mode)) throw cannot_write(name_, EISDIR);
  if (exists && access(target_.c_str(), W_OK) != 0) throw cannot_write(name_);
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    draft_ = target_.parent_path() / fmt::format(".lifelab-{}-{}.part", getpid(), attempt);
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) throw cannot_write(name_);
  }
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::check(const fs::path& path) {
  // Opening a pipe would wait for its reader, and closing it would send that reader away.
  if (is_replaceable(path)) {
    const OutputFile trial{path};
  } else if (access(path.c_str(), W_OK) != 0) {
    throw cannot_write(path.string());
  }
}

void OutputFile::commit() {
  sink_.flush();
  // Without the sync, a power cut could keep the rename and lose the bytes.
  if (!draft_.empty() && fsync(descriptor_) != 0 && errno != EINVAL) throw cannot_write(name_);
  if (close(std::exchange(descriptor_, -1)) != 0) throw cannot_write(name_);
  if (!draft_.empty() && rename(draft_.c_str(), target_.c_str()) != 0) overwrite_target();
  draft_.clear();
}

void OutputFile::overwrite_target() {
  // A mount point gives EBUSY, and another user's file in a folder such as /tmp gives EPERM.
  if (errno != EBUSY && errno != EPERM) throw cannot_write(name_);
  const auto source = file_source(draft_);
  descriptor_ = open(target_.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
  if (descriptor_ < 0) throw cannot_write(name_);
  for (std::string_view bytes; !(bytes = source->read()).empty();)
    write_all(descriptor_, bytes, name_);
  if (fsync(descriptor_) != 0 && errno != EINVAL) throw cannot_write(name_);
  unlink(draft_.c_str());
}

}  // namespace lifelab
