// Lets `with_control` stop code that has no `Control` parameter, such as an operator.
#pragma once

#include <cstddef>

namespace lifelab {

inline constexpr std::size_t steps_between_polls = 256;

/// Checks the `Control` of each `with_control` that this thread is inside, and throws after a stop.
/// A hot loop passes the `steps` of work that it has done, such as nodes or rows, and the check
/// runs only when enough steps have accumulated.
void poll_control(std::size_t steps = steps_between_polls);

}  // namespace lifelab
