#pragma once

#include <lifelab/world.hpp>

#include "format/streams/sink.hpp"

namespace lifelab {

/// Writes a picture of `.` and `O`, which `read_board` reads.
void write_plaintext(const World& world, Sink& out);

}  // namespace lifelab
