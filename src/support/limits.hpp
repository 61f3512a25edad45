// Limits on files, pictures and options. docs/formats.md and docs/pictures.md list them for users.
// A limit that affects only one algorithm is defined next to that algorithm.
#pragma once

#include <cstddef>
#include <cstdint>

#include "support/platform/compiler.hpp"

namespace lifelab::limits {

/// Decimal digits of a generation or a coordinate in a file or on the command line.
inline constexpr int digits = 1001;
/// Levels of a quadtree. Its operations recurse once per level, so this bounds the stack. A
/// browser's stack is small, and a program cannot ask for more.
inline constexpr int levels = processor == Processor::wasm ? 512 : 4096;
/// Cells along one side of a finite grid.
inline constexpr std::int64_t grid_side = 1'000'000'000'000'000'000;
/// Live cells that are listed one by one, and characters of a plaintext file.
inline constexpr std::int64_t listed_cells = std::int64_t{1} << 32;
/// Cells in a picture, and pixels in an image.
inline constexpr std::int64_t picture_cells = std::int64_t{1} << 28;
/// Pixels along a side of an image's window. With a caption added, it still fits a GIF.
inline constexpr int image_side = 1 << 15;
/// Cells that are drawn as shapes of an SVG image, and as blocks of an HTML one.
inline constexpr std::int64_t svg_cells = std::int64_t{1} << 22;
inline constexpr std::int64_t html_cells = std::int64_t{1} << 20;
/// Frames of an animation, their total pixels, and their total bytes.
inline constexpr std::int64_t frames = 100'000;
inline constexpr std::int64_t animation_pixels = std::int64_t{1} << 34;
inline constexpr std::uint64_t animation_bytes = std::uint64_t{1} << 29;
/// Bytes of an image's title.
inline constexpr std::size_t title_bytes = 1000;
/// Samples of a population series.
inline constexpr std::int64_t samples = 10'000'000;
/// Cells in a bitmap file.
inline constexpr std::int64_t bitmap_cells = std::int64_t{1} << 38;
/// Pixels of a PNG or JPEG image that is read, and the cells made from it.
inline constexpr std::int64_t photo_side = 65'535;
inline constexpr std::int64_t photo_pixels = std::int64_t{1} << 27;
/// Scans of a progressive JPEG image. Each can take a pass over all the pixels.
inline constexpr int jpeg_scans = 100;
/// Bytes of the text of `lettering`.
inline constexpr std::size_t lettering_bytes = std::size_t{1} << 20;
/// Worlds in one image or plot.
inline constexpr std::size_t panels = 100;
/// Cells of a `Board`, which takes a byte for each.
inline constexpr std::int64_t board_cells = std::int64_t{1} << 30;
/// Live cells in one run of an RLE file.
inline constexpr std::uint64_t live_run = std::uint64_t{1} << 26;
/// Bytes in one line of a file.
inline constexpr std::uint64_t line_bytes = std::uint64_t{1} << 29;
/// Bytes of the names and comments of a file.
inline constexpr std::uint64_t comment_bytes = std::uint64_t{1} << 26;

/// Bytes of a rule file.
inline constexpr std::size_t rule_bytes = std::size_t{1} << 24;
/// Transitions of a rule table, once its symmetries and repeated variables are expanded.
inline constexpr std::size_t rule_transitions = std::size_t{1} << 21;
/// Entries in a rule file's tree, and steps of work to read a table.
inline constexpr std::size_t rule_tree_entries = std::size_t{1} << 24;
inline constexpr std::uint64_t rule_table_work = std::uint64_t{1} << 28;

/// A limit that grows with the file's size, so that a tiny file cannot demand huge resources.
struct Allowance {
  double base;
  double per_byte;

  [[nodiscard]] constexpr double after(std::uint64_t file_bytes) const {
    return base + per_byte * static_cast<double>(file_bytes);
  }
};
/// Bytes that a gzipped file unpacks to.
inline constexpr Allowance unpacked_bytes{0x1p28, 100};
/// Bytes of memory for the cells of a file.
inline constexpr Allowance pattern_bytes{0x3p28, 500};

/// Cells whose states a search for a predecessor must find, over all its generations.
inline constexpr std::int64_t unknown_cells = 50'000;

/// Threads of one simulation.
inline constexpr unsigned threads = 1024;

}  // namespace lifelab::limits
