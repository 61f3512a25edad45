#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/error.hpp>
#include <lifelab/simulation.hpp>
#include <lifelab/world.hpp>

namespace lifelab {

enum class Format { rle, cells, life105, life106, macrocell, pbm, csv };

/// Reads a pattern file, telling its format from its content.
/// Throws `FileError` or `ParseError`.
World load(const std::filesystem::path& path, const WarningHandler& on_warning = {});

/// Reads a pattern from text in any format that `load` reads.
World from_text(std::string_view text, const WarningHandler& on_warning = {});

/// Writes a pattern file in the format that its extension names, gzipped after `.gz`. The file
/// appears whole or not at all, so a failure leaves an older one as it was. Life 1.06 and CSV
/// leave out the rule and the grid, with a warning. A format that cannot hold the world's states
/// throws.
void save(const World& world, const std::filesystem::path& path,
          const WarningHandler& on_warning = {});
void save(const World& world, const std::filesystem::path& path, Format format,
          const WarningHandler& on_warning = {});

/// What `save` would write.
std::string to_text(const World& world, Format format = Format::rle,
                    const WarningHandler& on_warning = {});

struct LoadOptions {
  /// These replace the pattern's own, even a rule that lifelab does not know.
  std::optional<Rule> rule{};
  std::optional<Grid> grid{};
  WarningHandler on_warning{};
  /// Folders in which to look for the pattern's rule file, if it is not in or beside the pattern.
  std::vector<std::filesystem::path> rules{};
  /// For a file whose lines could mean two things: `pairs` if each is the x and y of a cell,
  /// `board` if each is a row, or `board:X` to say also that `X` is the live mark.
  std::string read_as{};
};

struct SaveOptions {
  /// By default the one that a file's extension names, and RLE for text.
  std::optional<Format> format{};
  WarningHandler on_warning{};
};

// The same four with options. They throw `StoppedError` once `stop` is requested, also while they
// wait for a pipe. `on_progress` counts bytes, of a total of 0, which stands for unknown.

World load_with(const std::filesystem::path& path, const LoadOptions& options,
                const std::stop_token& stop = {}, const ProgressHandler& on_progress = {});
World from_text_with(std::string_view text, const LoadOptions& options,
                     const std::stop_token& stop = {}, const ProgressHandler& on_progress = {});
void save_with(const World& world, const std::filesystem::path& path, const SaveOptions& options,
               const std::stop_token& stop = {}, const ProgressHandler& on_progress = {});
std::string to_text_with(const World& world, const SaveOptions& options,
                         const std::stop_token& stop = {}, const ProgressHandler& on_progress = {});

}  // namespace lifelab
