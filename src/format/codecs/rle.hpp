#pragma once

#include "format/reading.hpp"
#include "format/streams/sink.hpp"

namespace lifelab {

/// Reads from the header, or from the first runs if there is none.
Pattern read_rle(Reading& reading);
void write_rle(const World& world, Sink& out);

}  // namespace lifelab
