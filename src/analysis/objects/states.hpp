// Object analysis for multi-state and range rules.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/context.hpp"

namespace lifelab {

/// Under History and Super, only walls among the annotations affect other cells. So if there are no
/// walls, this returns the live cells under the two-state rule. Any other world is unchanged.
World without_marks(const World& world);
/// The two-state rule underlying History or Super. Any other rule is unchanged.
Rule without_marks(const Rule& rule);
/// As `without_marks`, but throws `Error` unless the result has two states on the 3×3 block. `what`
/// is the subject of the message.
World with_two_states(const World& world, std::string_view what);

/// Whether the rule is Generations or a range rule. With two states, a code has just one layer.
bool has_layered_codes(const Rule& rule);

/// The apgcode of a world on the plane whose shape recurs within `limit` generations, if its rule
/// has such codes.
std::optional<std::string> layered_apgcode(const World& world, const BigInt& limit,
                                           const AnalysisContext* context = nullptr);

}  // namespace lifelab
