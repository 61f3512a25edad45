// Reading and writing in any format.
//
// A `Source` gives a file's bytes, and `Lines` makes tidy lines of them. `detect_format` looks at
// the first lines and picks a reader. Each reader works on a `Reading`, which holds the lines and
// what the comments have said, and returns a `Pattern`: cells that are not yet on a grid. Pictures,
// tables and nested lists all go through `BoardBuilder`, which tells their two marks apart.
//
// A writer walks a `World` and puts bytes into a `Sink`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <lifelab/file.hpp>
#include <lifelab/names.hpp>

#include "format/pattern.hpp"
#include "format/streams/sink.hpp"
#include "format/streams/source.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {

/// `name` stands for the source in messages. `rule` takes the place of the pattern's own, even of
/// one that is unknown.
Pattern read_pattern(std::unique_ptr<Source> source, const std::string& name,
                     const WarningHandler& on_warning, const std::optional<Rule>& rule = {},
                     const RuleLookup& lookup = {}, const ReadAs& read_as = {});

/// The pattern on `grid`, with `name` in front of any message.
World place_pattern(const Pattern& pattern, const Grid& grid, const std::string& name,
                    const WarningHandler& on_warning);

/// The pattern on the grid that its source names.
World read_world(std::unique_ptr<Source> source, const std::string& name,
                 const WarningHandler& on_warning, const RuleLookup& lookup = {});

/// How a world is to be written.
struct Encoding {
  Format format = Format::rle;
  bool gzipped = false;
  /// The job's cap on memory, or 0 for all that the process may use. Only macrocell needs tables,
  /// and it keeps them to a small share of this.
  std::uint64_t memory = 0;
  bool is_checkpoint = false;  ///< other files leave out a checkpoint's seal
};

/// `format` if given, or else the one that the extension names; `.gz` compresses either.
Encoding encoding_for(const std::filesystem::path& path, std::optional<Format> format);
/// Whether a file in this format continues a run: it keeps the rule, the grid and the generation.
bool keeps_everything(Format format);
/// Throws `Error` if the format cannot hold the states of this rule.
void check_holds_states(Format format, const Rule& rule);

/// Writes and flushes. What a format cannot hold is refused before the first byte.
void write_pattern(const World& given, Encoding encoding, Sink& out,
                   const WarningHandler& on_warning);

}  // namespace lifelab
