#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "format/streams/sink.hpp"

namespace lifelab {

/// Is asked many times a second while a pipe keeps the caller waiting. It may also throw.
using IsStopped = std::function<bool()>;

/// A file that is written beside its path and renamed by `commit`, so that it appears whole or not
/// at all. A link is followed and an old file's permissions are kept. A device or a pipe, which
/// cannot be replaced, is written directly, and a file that cannot, such as one that is mounted
/// into a container, is overwritten by `commit`. Failures throw `FileError`.
class OutputFile {
 public:
  /// Once `is_stopped`, a named pipe has a second to find a reader. One that has a reader is waited
  /// for until `is_stopped` throws.
  explicit OutputFile(const std::filesystem::path& path, IsStopped is_stopped = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Throws what the constructor would, and leaves nothing behind.
  static void check(const std::filesystem::path& path);

  Sink& sink() { return sink_; }
  /// For a signal handler to remove. Empty if the path is written directly.
  [[nodiscard]] const std::filesystem::path& draft() const { return draft_; }
  void commit();

 private:
  void open_draft();
  void open_directly();
  void overwrite_target();

  IsStopped is_stopped_;
  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
  int descriptor_ = -1;
  Sink sink_;
};

/// Writes all of `bytes`, or throws `FileError` with `name`.
void write_all(int descriptor, std::string_view bytes, std::string_view name,
               const IsStopped& is_stopped = {});

}  // namespace lifelab
