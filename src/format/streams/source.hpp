// Byte streams. A `Source` returns input in chunks. Decompression and decoding are sources that
// wrap another source, and `Lines` splits the result into lines. A `Sink` buffers output into
// chunks, and an `OutputFile` writes them to a file atomically.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace lifelab {

class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// The next bytes, valid until the next call; empty at the end. The first call returns at least
  /// four bytes if there are that many. Corrupt data throws `Error`, without a location.
  virtual std::string_view read() = 0;
  /// How much of the file itself has been read.
  [[nodiscard]] virtual std::uint64_t file_bytes() const = 0;
};

/// Throws `FileError`. It polls the `Control`, also while it waits for a pipe.
std::unique_ptr<Source> file_source(const std::filesystem::path& path);
std::unique_ptr<Source> standard_input_source();
/// `text` must outlive the source.
std::unique_ptr<Source> text_source(std::string_view text);

}  // namespace lifelab
