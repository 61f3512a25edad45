// What the rules with more than two states do to one cell.
#pragma once

#include <array>
#include <cstdint>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// The states of a 3×3 block in reading order.
using StateBlock = std::array<std::uint8_t, 9>;

/// In History and Super, the state that kills the live cells beside it and never changes.
inline constexpr int wall_state = 6;

/// Whether the rule looks at which neighbors are live. A rule table looks at their states instead.
inline bool has_live_states(const RuleDefinition& rule) { return rule.kind != RuleKind::table; }
/// Whether cells have marks, and no mark but a wall affects another cell.
inline bool has_passive_marks(const RuleDefinition& rule) { return rule.kind == RuleKind::history; }

/// `lives` is whether the cell's neighbors are right for its birth, or for its survival.
int next_in_generations(int state, bool lives, int states);

/// The state of the block's centre in the next generation.
int next_state(const RuleDefinition& rule, const StateBlock& block);

}  // namespace lifelab
