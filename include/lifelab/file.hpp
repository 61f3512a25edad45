#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/simulation.hpp>
#include <lifelab/world.hpp>

namespace lifelab {

enum class Format { rle, cells, life105, life106, macrocell, pbm, csv };

struct LoadOptions {
  /// These override the pattern's rule and grid, even if lifelab does not know its rule.
  std::optional<Rule> rule{};
  std::optional<Grid> grid{};
  /// Folders to search for the pattern's rule file, if it is not embedded or next to the pattern.
  std::vector<std::filesystem::path> rules{};
  /// How to read an ambiguous file: `pairs` if each line is a cell's x and y, `board` if each line
  /// is a row, or `board:X` for a board in which `X` marks a live cell. For a PNG or JPEG image,
  /// `drawing` keeps its lines and `photo` its shades; the default depends on the image.
  std::string read_as{};
  /// Scales a PNG or JPEG image to this many cells across. By default an image with two shades
  /// keeps its size, and any other is scaled down to fit 256×256. Throws `Error` for other formats.
  std::optional<std::int64_t> width{};
};

// These four functions report progress in bytes, and can be stopped even while waiting on a pipe.

/// Reads a pattern file, detecting its format from its content. Throws `FileError` or `ParseError`.
///
/// Text around the pattern is skipped with a warning, or silently around RLE that has both a header
/// and a `!`. Control characters are removed from names and comments. A rule file is not a pattern.
///
/// An image may be any PNG, or a gray, color, CMYK or progressive JPEG. Its top-left is at (0, 0).
/// EXIF orientation is applied, and color profiles are ignored. Transparent areas count as white,
/// but a white drawing on a transparent background is live.
World load(const std::filesystem::path& path, const LoadOptions& options = {},
           const Control& control = {});

/// Reads a pattern from text in any format that `load` reads.
World from_text(std::string_view text, const LoadOptions& options = {},
                const Control& control = {});

/// Writes a pattern file. The format defaults to the one that the extension names, and `.gz` adds
/// gzip. The write is atomic, so a failure leaves an existing file unchanged. Life 1.06 and CSV
/// omit the rule and the grid, with a warning. Throws if the format cannot hold the world's states.
void save(const World& world, const std::filesystem::path& path, std::optional<Format> format = {},
          const Control& control = {});

/// What `save` would write.
std::string to_text(const World& world, Format format = Format::rle, const Control& control = {});

}  // namespace lifelab
