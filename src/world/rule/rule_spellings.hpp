// The two notations for a rule. Each throws `Error` with the cause if the text is in its notation
// but wrong.
#pragma once

#include <optional>
#include <string_view>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Births and survivals by count, with Hensel's letters and an `h` or `v` for the neighborhood.
/// `text` is in lower case and has no spaces. Gives nothing if it is not of this form.
std::optional<RuleDefinition> parse_counts_rule(std::string_view text);

/// What follows `MAP`: the table in base 64.
RuleDefinition parse_map_rule(std::string_view digits);
/// With `MAP` in front.
std::string spell_map_rule(const RuleTable& table);

}  // namespace lifelab
