#include "format/streams/output_file.hpp"

#include <chrono>
#include <thread>

#include "format/streams/source.hpp"
#include "support/file_error.hpp"
#include "support/platform/files.hpp"
#include "support/platform/process.hpp"
#include "support/poll.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

namespace fs = std::filesystem;

FileError cannot_write(std::string_view name, int number = errno) {
  return file_error("cannot write", name, number);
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
    const std::ptrdiff_t count = platform::write_some(descriptor, bytes);
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw cannot_write(name);
    if (count < 0 && !platform::wait_briefly_to_write(descriptor) && is_stopped) is_stopped();
    if (count < 0) poll_control();
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

OutputFile::OutputFile(const fs::path& path, IsStopped is_stopped)
    : is_stopped_(std::move(is_stopped)),
      name_(path_text(path)),
      sink_([this](std::string_view bytes) { write_all(descriptor_, bytes, name_, is_stopped_); }) {
  const bool is_direct = platform::is_device_or_pipe(path);
  target_ = is_direct ? path : link_target(path, name_);
  is_direct ? open_directly() : open_temporary();
}

void OutputFile::open_directly() {
  for (const Stopwatch waiting; (descriptor_ = platform::open_device_or_pipe(target_)) < 0;) {
    if (errno != EAGAIN) throw cannot_write(name_);
    poll_control();
    if (is_stopped_ && is_stopped_() && waiting.seconds() > 1) {
      throw FileError(
          fmt::format("cannot write {}: nothing reads from this pipe", printable(name_)),
          std::make_error_code(std::errc::broken_pipe));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{platform::brief_wait_milliseconds});
  }
}

void OutputFile::open_temporary() {
  std::error_code error;
  const fs::file_status old = fs::status(target_, error);
  if (error && (error != std::errc::no_such_file_or_directory || !target_.has_filename()))
    throw cannot_write(name_, error.default_error_condition().value());
  if (fs::is_directory(old)) throw cannot_write(name_, EISDIR);
  if (fs::exists(old) && !platform::may_write(target_)) throw cannot_write(name_);
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ =
        target_.parent_path() / fmt::format(".lifelab-{}-{}.part", platform::process_id(), attempt);
    descriptor_ = platform::create_file(temporary_, target_);
    if (descriptor_ < 0 && errno != EEXIST) throw cannot_write(name_);
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) platform::close_file(descriptor_);
  if (!temporary_.empty()) platform::remove_file(temporary_.c_str());
}

void OutputFile::check(const fs::path& path) {
  // Opening a pipe would wait for its reader, and closing it would give that reader an end of file.
  if (!platform::is_device_or_pipe(path)) {
    const OutputFile probe{path};
  } else if (!platform::may_write(path)) {
    throw cannot_write(path_text(path));
  }
}

void OutputFile::commit() {
  sink_.flush();
  // Without the sync, a power cut could keep the rename and lose the bytes.
  if (!temporary_.empty() && !platform::sync_file(descriptor_)) throw cannot_write(name_);
  if (!platform::close_file(std::exchange(descriptor_, -1))) throw cannot_write(name_);
  if (!temporary_.empty() && !platform::replace_file(temporary_, target_)) overwrite_target();
  temporary_.clear();
}

void OutputFile::overwrite_target() {
  if (errno != EBUSY) throw cannot_write(name_);
  const Source source = file_source(temporary_);
  descriptor_ = platform::open_to_overwrite(target_);
  if (descriptor_ < 0) throw cannot_write(name_);
  for (std::string_view bytes; !(bytes = source()).empty();) write_all(descriptor_, bytes, name_);
  if (!platform::sync_file(descriptor_)) throw cannot_write(name_);
  platform::remove_file(temporary_.c_str());
}

}  // namespace lifelab
