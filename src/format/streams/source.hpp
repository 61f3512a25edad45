// Byte streams. A `Source` returns input in chunks. Decompression and decoding are sources that
// wrap another source, and `Lines` splits the result into lines. A `Sink` buffers output into
// chunks, and an `OutputFile` writes them to a file atomically.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace lifelab {

/// Returns the next bytes, valid until the next call; empty at the end. The first call returns at
/// least four bytes if there are that many. Corrupt data throws `Error`, without a location.
using Source = std::function<std::string_view()>;

/// Throws `FileError`. It polls the `Control`, also while it waits for a pipe.
Source file_source(const std::filesystem::path& path);
Source standard_input_source();
/// `text` must outlive the source.
Source text_source(std::string_view text);

/// Unpacks gzip, turns UTF-16 into UTF-8 and drops a byte-order mark, as detected from the first
/// bytes. It reads those bytes, so it can throw as `source` does.
Source decoded(Source source);

}  // namespace lifelab
