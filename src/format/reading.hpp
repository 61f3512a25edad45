#pragma once

#include <optional>
#include <string_view>

#include "format/boards/marks.hpp"
#include "format/pattern.hpp"
#include "format/rule_text.hpp"
#include "format/side_text.hpp"
#include "format/streams/lines.hpp"
#include "world/rule_file/rule_file.hpp"
#include "world/tree/builder.hpp"
#include "world/tree/state_tree.hpp"

namespace lifelab {

/// The state of one file being read: its lines, and the metadata from its comments and headers so
/// far. Comments mean the same in every format.
class Reading {
 public:
  /// `given_rule` overrides the pattern's own rule, which then need not be known to lifelab.
  explicit Reading(Lines& text, std::optional<Rule> given_rule = {}, RuleLookup lookup = {},
                   ReadAs meant = {})
      : lines(text),
        read_as(std::move(meant)),
        given_rule_(std::move(given_rule)),
        lookup_(std::move(lookup)) {}

  /// Processes the current line, which starts with `#` or `!`.
  void take_comment(std::string_view line);
  /// Processes a line that comes before the cells.
  void take_preamble(std::string_view line);
  /// Processes a rule with its grid suffix.
  void take_rule(std::string_view text);
  /// The number of states that cells may have. A rule given only by name may have any number: its
  /// file can follow the cells, so it is looked up at the end.
  [[nodiscard]] int states() const;
  [[nodiscard]] bool has_states() const { return states() > 2; }
  /// Whether the file or the user has named a rule so far.
  [[nodiscard]] bool has_rule() const { return rule_line_ != 0 || given_rule_; }
  /// The rule that the pattern runs under. Fails if it cannot be found.
  [[nodiscard]] Rule final_rule() const;

  /// Moves to the next line that holds cells or is blank, for line-oriented formats. It processes
  /// comments on the way, except, with `keep_sections`, those that start a section or a block.
  /// Prose or another pattern after the cells ends them with a warning; prose between them is an
  /// error.
  bool next_data_line(bool keep_sections = false);
  /// Reads to the end of the file, and warns if it finds another pattern.
  void skip_the_rest();
  void warn_of_second_pattern() const;
  /// Processes text from the current line that holds no cells.
  void take_side_text(std::string_view text);
  /// Allows a script in the comments, because a file saved by lifelab already has all the cells.
  void forget_script() { side_text_.forget_script(); }
  /// Skips a comment made only of picture marks. Fails unless it is just a bar of hashes.
  void skip_hash_row(std::uint64_t line, bool is_bar) const;
  /// Fails with `cause`, unless the user has said that the file is a board.
  void doubt_board(std::uint64_t line, std::string_view cause) const;

  /// A whole number of any size within the limit. `text` is a piece of the current line.
  [[nodiscard]] BigInt number(std::string_view text) const;
  /// The memory budget for all the cells, which grows with the bytes read so far.
  MemoryBudget& memory();
  void allow_memory(QuadtreeBuilder& builder) { builder.charge_to(memory()); }

  /// Builds the pattern from `cells`, which are relative to its position.
  [[nodiscard]] Pattern finish(const Quadtree& cells, std::optional<Window> frame = {}) const {
    return finish_states({cells}, std::move(frame));
  }
  [[nodiscard]] Pattern finish_states(const StateTree& cells,
                                      std::optional<Window> frame = {}) const;
  /// Fails if the finished pattern is a damaged checkpoint.
  void check_seal(const Pattern& pattern, bool looks_cut = false) const;

  Lines& lines;
  const ReadAs read_as;
  Grid grid;
  /// A `#CXRLE` line shows that a program wrote the file.
  bool is_from_program = false;
  /// The file starts as lifelab's own do.
  bool may_be_ours = false;
  /// The rule is in the header of an RLE file.
  bool has_rle_header = false;
  /// A `!` comment shows that the file is in the plaintext format.
  bool is_plaintext = false;
  /// The checksum from the `#CRC` line.
  std::string checksum;
  /// A letter that could be a state above 1 has been read as just live or dead.
  bool has_folded_states = false;
  /// Whether a line such as `#` or `###` is a comment. In some pictures it is cells.
  bool hashes_are_comments = true;
  /// Whether a line such as `~~~` is a row, and not the fence of a block of code.
  bool tildes_are_cells = false;
  /// Where the file says that its first cell is.
  std::optional<Offset> position;
  /// Where the cells start without a position.
  Offset default_position;

 private:
  [[nodiscard]] bool is_comment_here(std::string_view line) const;
  void take_extended(std::string_view fields);
  bool take_position(std::string_view text);
  bool take_label(std::string_view text);
  bool take_setting(std::string_view text);
  void take_text(char tag, std::string_view text);
  void take_rule_file_line(std::string_view line);
  void check_rule_files() const;
  [[nodiscard]] Rule rule_of_late_file(std::string_view file) const;

  std::optional<Rule> given_rule_;
  RuleLookup lookup_;
  Rule rule_;
  std::string rule_name_;
  bool is_spelled_ = true;  // the name is a rule string, parsed into `rule_`
  std::uint64_t rule_line_ = 0;
  std::string rule_files_;  // the embedded rule files, concatenated
  RuleLines preamble_;
  BigInt generation_;
  Info info_;
  SideText side_text_;
  MemoryBudget memory_;
  bool rule_follows_ = false;  // the header says that the rule's file is below the cells
  bool has_data_ = false;      // `next_data_line` has found cells
  char last_tag_ = 0;          // of the text that `#C+` would continue
  std::uint64_t comment_bytes_ = 0;
};

/// Fails at `line`, which is an XLife include.
[[noreturn]] void refuse_include(const Lines& lines, std::uint64_t line);
/// Whether the line announces a pattern: `x = 3, y = 3`, `#Life 1.06`, `[M2]`.
bool starts_a_pattern(std::string_view line);

}  // namespace lifelab
