// Bytes on their way in and out. A `Source` gives them in chunks. Unpacking and decoding are
// sources that read from another one, and `Lines` cuts the result into lines. A `Sink` gathers what
// is written into chunks, and an `OutputFile` makes them a file that appears whole or not at all.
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

  /// The next bytes, valid until the next call, or none at the end. The first call gives at least
  /// four if there are so many. A fault in the bytes throws `Error`, without a place.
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
