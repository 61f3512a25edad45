#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "format/streams/sink.hpp"

namespace lifelab {

/// Called many times a second while waiting for a pipe. It may also throw.
using IsStopped = std::function<bool()>;

/// Writes a file atomically: the data goes to a temporary file next to the path, which `commit`
/// renames. Links are followed and an existing file's permissions are kept. A device or a pipe is
/// written directly. A file that cannot be replaced, such as one mounted into a container, is
/// overwritten by `commit`. Failures throw `FileError`.
class OutputFile {
 public:
  /// Once `is_stopped` returns true, a named pipe gets one more second to find a reader. If it has
  /// a reader, writing waits until `is_stopped` throws.
  explicit OutputFile(const std::filesystem::path& path, IsStopped is_stopped = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Throws what the constructor would, and leaves nothing behind.
  static void check(const std::filesystem::path& path);

  Sink& sink() { return sink_; }
  /// The temporary file, for a signal handler to remove. Empty if the path is written directly.
  [[nodiscard]] const std::filesystem::path& draft() const { return temporary_; }
  void commit();

 private:
  void open_temporary();
  void open_directly();
  void overwrite_target();

  IsStopped is_stopped_;
  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
  Sink sink_;
};

/// Writes the file atomically.
inline void save_bytes(const std::filesystem::path& path, std::string_view bytes,
                       const IsStopped& is_stopped = {}) {
  OutputFile file{path, is_stopped};
  file.sink().write(bytes);
  file.commit();
}

/// Writes all of `bytes`, or throws `FileError` with `name`.
void write_all(int descriptor, std::string_view bytes, std::string_view name,
               const IsStopped& is_stopped = {});

}  // namespace lifelab
