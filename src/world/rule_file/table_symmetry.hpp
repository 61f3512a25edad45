#pragma once

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Whether a rule table gives the same result for every block and its image. The orientation must
/// preserve the neighborhood. A table too large for a tree must also list the image of each
/// transition beside it, as its `symmetries` line does.
bool table_is_symmetric(const RuleDefinition& rule, const Orientation& orientation);

}  // namespace lifelab
