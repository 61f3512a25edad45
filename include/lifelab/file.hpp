#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include <lifelab/error.hpp>
#include <lifelab/simulation.hpp>
#include <lifelab/world.hpp>

namespace lifelab {

enum class Format { rle, cells, life105, life106, macrocell, pbm, csv };

struct LoadOptions {
  /// These take the place of the pattern's own, even of a rule that lifelab does not know.
  std::optional<Rule> rule{};
  std::optional<Grid> grid{};
};

// Each of these functions throws `StoppedError` once `stop` is requested, also while it waits for a
// pipe. `on_progress` counts bytes, of a total of 0, which stands for unknown.

/// Reads a pattern file, telling its format from its content.
/// Throws `FileError` or `ParseError`.
World load(const std::filesystem::path& path, const WarningHandler& on_warning = {},
           const LoadOptions& options = {}, const std::stop_token& stop = {},
           const ProgressHandler& on_progress = {});

/// Reads a pattern from text in any format that `load` reads.
World from_text(std::string_view text, const WarningHandler& on_warning = {},
                const LoadOptions& options = {}, const std::stop_token& stop = {},
                const ProgressHandler& on_progress = {});

/// Writes a pattern file in the format that its extension names, gzipped after `.gz`. The file
/// appears whole or not at all, so a failure leaves an older one as it was. A format that cannot
/// hold the world's rule or grid gives a warning.
void save(const World& world, const std::filesystem::path& path,
          const WarningHandler& on_warning = {});
/// The same in `format`, if one is given.
void save(const World& world, const std::filesystem::path& path, Format format,
          const WarningHandler& on_warning = {});
void save(const World& world, const std::filesystem::path& path, std::optional<Format> format,
          const WarningHandler& on_warning, const std::stop_token& stop,
          const ProgressHandler& on_progress = {});

/// What `save` would write.
std::string to_text(const World& world, Format format = Format::rle,
                    const WarningHandler& on_warning = {}, const std::stop_token& stop = {},
                    const ProgressHandler& on_progress = {});

}  // namespace lifelab
