#pragma once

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
  /// These replace the pattern's own, even a rule that lifelab does not know.
  std::optional<Rule> rule{};
  std::optional<Grid> grid{};
  /// Folders in which to look for the pattern's rule file, if it is not in or beside the pattern.
  std::vector<std::filesystem::path> rules{};
  /// For a file whose lines could mean two things: `pairs` if each is the x and y of a cell,
  /// `board` if each is a row, or `board:X` to say also that `X` is the live mark.
  std::string read_as{};
};

// These four count their progress in bytes. They can be stopped while they wait for a pipe, too.

/// Reads a pattern file, detecting its format from its content. Throws `FileError` or `ParseError`.
World load(const std::filesystem::path& path, const LoadOptions& options = {},
           const Control& control = {});

/// Reads a pattern from text in any format that `load` reads.
World from_text(std::string_view text, const LoadOptions& options = {},
                const Control& control = {});

/// Writes a pattern file, by default in the format that its extension names, gzipped after `.gz`.
/// The file appears whole or not at all, so a failure leaves an older one as it was. Life 1.06 and
/// CSV leave out the rule and the grid, with a warning. A format that cannot hold the world's
/// states throws.
void save(const World& world, const std::filesystem::path& path, std::optional<Format> format = {},
          const Control& control = {});

/// What `save` would write.
std::string to_text(const World& world, Format format = Format::rle, const Control& control = {});

}  // namespace lifelab
