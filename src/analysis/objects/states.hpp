// Object analysis for multi-state and range rules.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/context.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// Whether the rule is Generations or a range rule. With two states, a code has just one layer.
bool has_layered_codes(const Rule& rule);

/// The apgcode of a world on the plane whose shape recurs within `limit` generations, if its rule
/// has such codes.
std::optional<std::string> layered_apgcode(const World& world, const BigInt& limit,
                                           const AnalysisContext* context = nullptr);

}  // namespace lifelab
