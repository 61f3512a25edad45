// The next state of one cell, under rules with more than two states.
#pragma once

#include <array>
#include <cstdint>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// The states of a 3×3 block in reading order.
using StateBlock = std::array<std::uint8_t, 9>;

/// In History and Super, the state that kills its live neighbors and never changes.
inline constexpr int wall_state = 6;

/// Whether the rule depends on which neighbors are live. A rule table uses their states instead.
inline bool has_live_states(const RuleDefinition& rule) { return rule.kind != RuleKind::table; }
/// Whether cells have annotations, none of which affects other cells except the wall.
inline bool has_passive_marks(const RuleDefinition& rule) { return rule.kind == RuleKind::history; }

/// `lives` is whether the cell's neighbors satisfy the birth or survival condition.
int next_in_generations(int state, bool lives, int states);

/// The state of the block's centre in the next generation.
int next_state(const RuleDefinition& rule, const StateBlock& block);

}  // namespace lifelab
