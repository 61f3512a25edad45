#pragma once

#include "format/reading.hpp"

namespace lifelab {

/// Reads MCell's format, whose `#L` lines hold the runs of RLE, from its `#MCell` line on.
Pattern read_mcell(Reading& reading);

}  // namespace lifelab
