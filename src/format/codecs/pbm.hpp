#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "format/reading.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

/// Reads a plain (P1) or binary (P4) image from its first byte.
Pattern read_pbm(Reading& reading);
/// Writes P4: all of a finite grid, or else the bounds.
void write_pbm(const World& world, Sink& out);

// A binary image's rows are at known offsets, so they can be read and written in parallel.

struct PbmHeader {
  Pattern pattern;     ///< with its frame, but without its cells
  std::uint64_t size;  ///< in bytes
};

/// Returns nothing unless `path` is a regular file holding exactly one raw binary image.
std::optional<PbmHeader> read_pbm_header(const std::filesystem::path& path,
                                         const WarningHandler& on_warning,
                                         const std::optional<Rule>& rule);
/// For the cells of `area` in a world like `setting`.
void write_pbm_header(const World& setting, const Window& area, Sink& out);

inline std::uint64_t pbm_row_bytes(std::uint64_t width) { return (width + 7) / 8; }
/// Converts between cells and eight bytes of pixels, or fewer at the end of a row.
Word cells_of_pixels(std::string_view bytes);
void write_pixels(std::span<const Word> row, std::uint64_t width, Sink& out);

}  // namespace lifelab
