// Parsers for the rule notations. Each returns nothing if the text is in another notation, and
// throws `Error` if it is malformed. world/rule_file/ handles rule files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Any of the notations below, or a name such as `HighLife`.
std::optional<RuleDefinition> parse_spelled_rule(std::string_view text);
/// `B36/S23` for `HighLife`, and `W30` for `Rule 30`.
std::optional<std::string> spelling_of_alias(std::string_view name);
std::vector<std::string> rule_names();
/// Throws `Error`, naming the family, if `text` belongs to an unsupported family of rules.
void refuse_foreign_rule(std::string_view text);

/// Births and survivals by count, with Hensel's letters and an `h` or `v` for the neighborhood.
/// `text` is in lower case and has no spaces, here and in the next three.
std::optional<RuleDefinition> parse_counts_rule(std::string_view text);
/// Such a rule with a number of states, as in `345/2/4`, `b2/s345/c4` or `g4b2s345`.
std::optional<RuleDefinition> parse_generations_rule(std::string_view text);
std::optional<RuleDefinition> parse_wolfram_rule(std::string_view text);
/// Larger than Life as MCell, Evans and Catagolue spell it, and HROT.
std::optional<RuleDefinition> parse_range_rule(std::string_view text);
/// In HROT's notation. Golly writes two states as `C0`, and LifeViewer and lifelab as `C2`.
std::string spell_hrot(const RangeRule& rule, int two_states_as);

/// Hensel's letter for these live neighbors, or 0 if they are none or all eight.
char arrangement_letter(unsigned neighbors);

/// Parses the text after `MAP`: the table in base 64, and for Generations `/` and the state count.
RuleDefinition parse_map_rule(std::string_view digits);
/// With `MAP` in front, and the cells in reading order.
std::string spell_map_rule(const RuleTable& table, unsigned neighborhood = moore);
/// The rule as reinterpreted before `/3` or `History`, where Golly reads the rows of a hexagonal
/// `MAP` from the top down.
RuleDefinition as_base_for_states(RuleDefinition rule, int states);

/// The Generations rule with these births and survivals.
RuleDefinition with_dying_states(RuleDefinition rule, std::string_view states);

/// A rule's name that ends in `History` or `Super`.
struct AnnotatedName {
  std::string_view base;  ///< the text before that, or else `Life`
  RuleKind kind;
};
std::optional<AnnotatedName> split_annotated_name(std::string_view text);
RuleDefinition with_annotations(RuleDefinition rule, RuleKind kind);

}  // namespace lifelab
