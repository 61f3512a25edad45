#pragma once

#include "format/boards/board.hpp"

namespace lifelab {

/// Whether a file without a header lists cells as `x y`, and if so from which line of the sample
/// on. Warns of what could be meant otherwise.
std::optional<std::size_t> find_coordinates(SampleLines sample, const Lines& lines);

}  // namespace lifelab
