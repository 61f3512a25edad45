// Direct statements of the rules. Every other engine is tested against these.
// They cannot stop in the middle of a generation.
#pragma once

#include "engine/engine.hpp"

namespace lifelab {

extern const EngineTraits reference_traits;
/// For rules with more than two states or a longer range.
extern const EngineTraits general_reference_traits;

}  // namespace lifelab
