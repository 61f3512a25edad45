// What can be said of an object under a rule with more than two states, or a range.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/context.hpp"

namespace lifelab {

/// Under History and Super, marks act on nothing unless they are walls. So without walls this gives
/// the live cells under the two-state rule. Any other world is returned as it is.
World without_marks(const World& world);
/// The two-state rule of History or Super, and any other rule as it is.
Rule without_marks(const Rule& rule);
/// As `without_marks`, but throws `Error` unless the result has two states on the 3×3 block. `what`
/// is the subject of the message.
World with_two_states(const World& world, std::string_view what);

/// Whether the rule is of Generations or a range rule. With two states, a code has just one layer.
bool has_layered_codes(const Rule& rule);

/// The apgcode of a world on the plane whose shape is back within `limit` generations, if its rule
/// has such codes.
std::optional<std::string> layered_apgcode(const World& world, const BigInt& limit,
                                           const AnalysisContext* context = nullptr);

}  // namespace lifelab
