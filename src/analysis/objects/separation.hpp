#pragma once

#include <vector>

#include "analysis/objects/orbit.hpp"

namespace lifelab {

/// Splits a periodic cluster into strict objects, and returns the first phase of each. Cells belong
/// together when they touch in some phase, or when the pieces would not evolve the same alone.
std::vector<Cells> strict_objects(const Orbit& orbit, const Stepper& stepper);

}  // namespace lifelab
