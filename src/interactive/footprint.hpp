#pragma once

#include <lifelab/world.hpp>

namespace lifelab::interactive {

/// The bytes that it takes to keep `world` as well as `kept`, with which it may share nodes.
double footprint(const World& world, const World& kept = {});

}  // namespace lifelab::interactive
