// Classifies the lines of a pattern file, before its format is known.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "format/boards/marks.hpp"

namespace lifelab {

/// `!` or `#` and text. A row of a picture such as `#.#` is not a comment.
bool is_comment(std::string_view line);
/// `#####` or `# -----`, which decorates comments.
bool is_bar(std::string_view line);
/// XLife's `#I name x y …`, which includes the cells of another file or block.
bool is_include(std::string_view line);
/// Starts a section of Life 1.05 or XLife: `#P` for a picture, `#R` or `#A` for coordinates.
bool is_section_start(std::string_view line);
/// The start or end of a code block in Markdown or on a forum.
bool is_fence(std::string_view line, bool tildes_are_cells = false);
/// Whether the line is the header of a pattern: `x = 3, y = 3`, `#Life 1.06`, `[M2]`.
bool starts_a_pattern(std::string_view line);
/// Words: a title, or the sentences around a pattern.
bool is_prose(std::string_view line);
/// Runs such as `bo$2bo$3o!` that can only be RLE.
bool is_rle_runs(std::string_view line);
/// The rest of a sentence such as `try bo$2bo$3o! now`, starting at its runs. The runs may also
/// continue on the next line.
std::optional<std::string_view> runs_in_sentence(std::string_view line);

/// `x = 3, y = 3` and what follows on its line.
struct RleHeader {
  std::string_view lead;  ///< the text before it
  std::string_view width;
  std::string_view height;
  std::string_view rest;
};
std::optional<RleHeader> as_rle_header(std::string_view line);

/// The rule in `rule = B3/S23` or `r = B3/S23`.
std::optional<std::string_view> as_rule_line(std::string_view line);

/// The first character of `text` as a message shows it.
std::string describe_character(std::string_view text);

}  // namespace lifelab
