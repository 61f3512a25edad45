#pragma once

#include <optional>
#include <string>

#include "format/pattern.hpp"
#include "format/streams/lines.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {

/// Returns nothing if `name` is not a valid rule string.
std::optional<Rule> spelled_rule(std::string_view name);
/// Whether `text` is a rule in some notation, with or without a grid.
bool is_spelled_rule(std::string_view text);

/// Passes all of `lines` to the parser of rule files. `name` identifies them in messages.
Rule read_rule_file(Lines& lines, const std::string& name);

/// Identifies which lines belong to a rule file, which forum posts put before or after the pattern.
class RuleLines {
 public:
  /// Must be given the lines in order.
  bool holds(std::string_view line);

 private:
  bool is_in_rule_ = false;
  bool has_logic_ = false;  // a pattern before the table or tree is the rule's own example
};

/// The rule of a pattern file. The file may spell it, name it or embed its rule file, and the user
/// may override it. A rule file can follow the cells, so a name is looked up only at the end.
class FileRule {
 public:
  /// With `given`, the file's own rule need not be known to lifelab.
  FileRule(const Lines& lines, std::optional<Rule> given, RuleLookup lookup)
      : lines_(lines), given_(std::move(given)), lookup_(std::move(lookup)) {}

  /// Processes a rule with its grid suffix, on the current line.
  void take(std::string_view text, bool may_be_from_0_2);
  /// Processes a line of an embedded rule file.
  void take_file_line(std::string_view line);

  [[nodiscard]] bool is_named() const { return line_ != 0; }
  [[nodiscard]] bool is_overridden() const { return given_.has_value(); }
  [[nodiscard]] bool has_files() const { return !files_.empty(); }
  /// The number of states that cells may have. A rule given only by name may have any number.
  [[nodiscard]] int states() const;

  // These need the whole file to have been read.

  void check_files() const;
  /// The rule that the pattern runs under. Fails if it cannot be found.
  [[nodiscard]] Rule resolve() const;
  /// The same without the override, or nothing if it cannot be found.
  [[nodiscard]] std::optional<Rule> own() const;
  /// The rule whose states the cells are in, if they are to run under `chosen`.
  [[nodiscard]] Rule for_states_under(const Rule& chosen) const;
  /// `world` with the file's spelling of its rule, if that is one of release 0.2's.
  [[nodiscard]] World as_spelled(const World& world) const;
  /// Applies Golly's conventions to a pattern whose rule is in an RLE header.
  [[nodiscard]] Pattern from_rle(Pattern pattern, bool has_cxrle) const;

  Grid grid;
  bool file_follows = false;  ///< the header says that the rule's file is below the cells
  /// A letter that could be a state above 1 has been read as just live or dead.
  bool has_folded_states = false;

 private:
  const Lines& lines_;
  std::optional<Rule> given_;
  RuleLookup lookup_;
  std::string name_;
  std::optional<Rule> spelled_ = Rule{};  // unless `name_` refers to a rule file
  std::uint64_t line_ = 0;
  std::string files_;  // the embedded rule files, concatenated
};

}  // namespace lifelab
