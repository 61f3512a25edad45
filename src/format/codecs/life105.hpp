#pragma once

#include "format/reading.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

/// Also reads XLife, from which Life 1.05 descends, and whose sections may list coordinates.
Pattern read_life105(Reading& reading);
void write_life105(const World& world, Sink& out);

}  // namespace lifelab
