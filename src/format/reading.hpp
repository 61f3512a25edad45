#pragma once

#include <optional>
#include <string_view>

#include "format/boards/marks.hpp"
#include "format/file_rule.hpp"
#include "format/side_text.hpp"
#include "world/tree/builder.hpp"
#include "world/tree/state_tree.hpp"

namespace lifelab {

/// What a file's comments say about who wrote it. A later one overrides an earlier one.
enum class Provenance {
  unknown,
  plaintext,  ///< it has a `!` comment
  lifelab,    ///< it starts as lifelab's Life 1.05 and macrocell files do
  cxrle,      ///< it has a `#CXRLE` line, so a program wrote it, possibly lifelab
};

/// The state of one file being read: its lines, and the metadata from its comments and headers so
/// far. Comments mean the same in every format.
class Reading {
 public:
  /// `given_rule` overrides the pattern's own rule, which then need not be known to lifelab.
  explicit Reading(Lines& text, std::optional<Rule> given_rule = {}, RuleLookup lookup = {},
                   ReadAs meant = {})
      : lines(text),
        read_as(std::move(meant)),
        rule(text, std::move(given_rule), std::move(lookup)) {}

  /// Processes the current line, which starts with `#` or `!`.
  void take_comment(std::string_view line);
  /// Processes a line that comes before the cells.
  void take_preamble(std::string_view line);
  /// Processes a rule with its grid suffix.
  void take_rule(std::string_view text);
  [[nodiscard]] int states() const { return rule.states(); }
  [[nodiscard]] bool has_states() const { return states() > 2; }

  /// Moves to the next line that holds cells or is blank, for line-oriented formats. It processes
  /// comments on the way, except, with `keep_sections`, those that start a section or a block.
  /// Prose or another pattern after the cells ends them with a warning; prose between them is an
  /// error.
  bool next_data_line(bool keep_sections = false);
  /// Reads to the end of the file, and warns if it finds another pattern.
  void skip_the_rest();
  void warn_about_second_pattern() const;
  /// Processes text from the current line that holds no cells.
  void take_side_text(std::string_view text);
  /// Skips a comment made only of picture marks. Fails unless it is just a bar of hashes.
  void skip_hash_row(std::uint64_t line, bool is_bar) const;
  /// Fails with `cause`, unless the user has said that the file is a board.
  void fail_unless_board(std::uint64_t line, std::string_view cause) const;

  /// A whole number of any size within the limit. `text` is a piece of the current line.
  [[nodiscard]] BigInt number(std::string_view text) const;
  [[nodiscard]] std::int64_t coordinate(std::string_view text) const;
  /// The memory budget for all the cells, which grows with the bytes read so far.
  MemoryBudget& memory();
  void allow_memory(QuadtreeBuilder& builder) { builder.charge_to(memory()); }

  /// Builds the pattern from `cells`, which are relative to its position.
  [[nodiscard]] Pattern finish(const StateTree& cells, std::optional<Window> frame = {}) const;
  /// Fails if `pattern`, which was built from `cells`, is a damaged checkpoint.
  void check_seal(const Pattern& pattern, const StateTree& cells, bool looks_cut = false) const;

  Lines& lines;
  const ReadAs read_as;
  FileRule rule;
  SideText side_text;
  Provenance provenance = Provenance::unknown;
  /// The checksum from the `#CRC` line.
  std::string checksum;
  /// Whether lines such as `###` and `~~~` are rows, and not a comment and a code fence.
  bool hashes_are_cells = false;
  bool tildes_are_cells = false;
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
  [[nodiscard]] World world_under(const Rule& chosen, const StateTree& cells) const;

  std::optional<Offset> position_;  // of the first cell, if the file gives it
  RuleLines preamble_;
  BigInt generation_;
  Info info_;
  MemoryBudget memory_;
  bool has_data_ = false;  // `next_data_line` has found cells
  char last_tag_ = 0;      // of the text that `#C+` would continue
  std::uint64_t comment_bytes_ = 0;
};

/// Fails at `line`, which is an XLife include.
[[noreturn]] void fail_on_include(const Lines& lines, std::uint64_t line);

}  // namespace lifelab
