// Reading and writing in any format.
//
// A `Source` supplies a file's bytes, and `Lines` splits them into normalized lines.
// `detect_and_read` looks at the first lines and picks a reader. Each reader works on a `Reading`,
// which holds the lines and comment metadata, and returns a `Pattern`: cells not yet on a grid.
// Pictures, tables and nested lists go through `BoardBuilder`, which finds the live mark.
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

/// `name` identifies the source in messages. `rule` overrides the pattern's own rule, even an
/// unknown one.
Pattern read_pattern(Source source, const std::string& name, const WarningHandler& on_warning,
                     const std::optional<Rule>& rule = {}, const RuleLookup& lookup = {},
                     const ReadAs& read_as = {});

/// Places the pattern on `grid`. Messages are prefixed with `name`.
World place_pattern(const Pattern& pattern, const Grid& grid, const std::string& name,
                    const WarningHandler& on_warning);

/// The pattern on the grid that its source names.
World read_world(Source source, const std::string& name, const WarningHandler& on_warning,
                 const RuleLookup& lookup = {});

/// How a world is to be written.
struct Encoding {
  Format format = Format::rle;
  bool gzipped = false;
  /// The job's memory limit, or 0 for all that the process may use. Only macrocell needs tables,
  /// and it keeps them to a small share of this.
  std::uint64_t memory = 0;
  bool is_checkpoint = false;  ///< other files omit the checkpoint seal
};

/// `format` if given, or else the one that the extension names; `.gz` compresses either.
Encoding encoding_for(const std::filesystem::path& path, std::optional<Format> format);
/// Whether a run can resume from this format: it stores the rule, the grid and the generation.
bool keeps_everything(Format format);
/// Throws `Error` if the format cannot hold the states of this rule.
void check_holds_states(Format format, const Rule& rule);

/// Writes and flushes. If the format cannot hold the world, it throws before writing anything.
void write_pattern(const World& given, Encoding encoding, Sink& out,
                   const WarningHandler& on_warning);

}  // namespace lifelab
