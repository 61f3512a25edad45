// Golly's `.rule` files. `find_rule` turns any text into a rule: it tries the notations, and then
// looks for a file as a `RuleLookup` says. `parse_rule_file` reads a file's sections. A
// `TableReader` writes out the transitions of a `@TABLE`, and tree_making.hpp makes a `RuleTree` of
// those, or of a `@TREE`.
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
/// Whether a rule file can be called so. No path is such a name.
bool is_rule_file_name(std::string_view name);
/// Throws `ParseError`, with `file` as the place.
RuleDefinition parse_rule_file(std::string_view text, const std::string& file);

/// Where a rule that is only named may be found. After these come the folders of `LIFELAB_RULES`,
/// the built-in rules, and the folders of an installed Golly.
struct RuleLookup {
  std::vector<Rule> known{};
  std::vector<std::filesystem::path> folders{};
  /// Gives the rules to try last of all, which take work to get: those that files have in them.
  std::function<std::vector<Rule>()> last_resort{};

  /// The one of `known` that is called so, or a file in the folders that has the name of an alias.
  /// It counts before the notations.
  [[nodiscard]] std::optional<Rule> known_as(std::string_view name) const;
  /// With the folder of `pattern` before the others.
  [[nodiscard]] RuleLookup beside(const std::filesystem::path& pattern) const;
};

/// These throw `Error`, which for a missing file says where it was looked for.
Rule find_rule(std::string_view text, const RuleLookup& lookup);
RuleAndGrid look_up_rule_and_grid(std::string_view text, const RuleLookup& lookup);

/// The rule files that are part of lifelab.
const std::vector<Rule>& builtin_rules();

}  // namespace lifelab
