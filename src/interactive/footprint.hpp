#pragma once

#include <lifelab/world.hpp>

namespace lifelab::interactive {

/// The extra bytes needed to keep `world` in addition to `kept`, with which it may share nodes.
double footprint(const World& world, const World& kept = {});

}  // namespace lifelab::interactive
