// Golly's `.rule` files. `find_rule` turns any text into a rule: it tries the notations, then
// searches for a file using a `RuleLookup`. `parse_rule_file` reads a file's sections. A
// `SectionReader` parses its `@TABLE` or `@TREE`, and tree_making.hpp builds a `RuleTree` from
// that.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/rule_and_grid.hpp>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Whether the line is `@RULE` with a name.
bool starts_rule_file(std::string_view line);
/// Whether `name` is a valid name for a rule file. A path is not.
bool is_rule_file_name(std::string_view name);
/// Throws `ParseError`, with `file` as the location.
RuleDefinition parse_rule_file(std::string_view text, const std::string& file);

/// Where to search for a rule by name. After these, the search tries the folders in
/// `LIFELAB_RULES`, the built-in rules, and the folders of an installed Golly.
///
/// A rule file in a pattern or in the user's folders overrides a name such as `Maze`, unless that
/// is a name of Life. Only one in a pattern overrides a notation such as `W30`, and it must then
/// come before the cells. `--rule Name` tries the pattern's own file last, and not for a pipe.
struct RuleLookup {
  std::vector<Rule> known{};
  std::vector<std::filesystem::path> folders{};
  /// Returns rules embedded in other files. They are costly to load, so they are tried last.
  std::function<std::vector<Rule>()> last_resort{};

  /// The rule in `known` with this name, or a file in the folders that is named after an alias.
  /// Either takes precedence over the notations.
  [[nodiscard]] std::optional<Rule> known_as(std::string_view name) const;
  /// A copy that searches the folder of `pattern` first.
  [[nodiscard]] RuleLookup beside(const std::filesystem::path& pattern) const;
};

/// These throw `Error`. For a missing file, the message lists the places searched.
Rule find_rule(std::string_view text, const RuleLookup& lookup);
RuleAndGrid look_up_rule_and_grid(std::string_view text, const RuleLookup& lookup);

/// The rule files that are part of lifelab.
const std::vector<Rule>& builtin_rules();

}  // namespace lifelab
