#pragma once

#include "analysis/objects/cells.hpp"

namespace lifelab {

/// Whether any cell of `a` is at most `distance` from one of `b`, in both x and y.
bool come_within(const Cells& a, const Cells& b, std::int64_t distance);

/// Whether `part` does not touch `rest` in this generation or the next, and both evolve as they
/// would alone. Only the cells of `rest` that are at most `out_of_reach` away matter.
bool is_isolated(const Cells& part, const Cells& rest, const Stepper& stepper, bool is_odd);

/// The cells of `a` that are not in `b`.
Cells without(const Cells& a, const Cells& b);

}  // namespace lifelab
