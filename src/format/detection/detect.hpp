// Detects a file's format from its first lines. line_kinds.hpp classifies single lines, and
// detect.cpp combines the results to decide which reader to start, and on which line.
#pragma once

#include "format/reading.hpp"

namespace lifelab {

/// Throws `ParseError` if the content is not a pattern.
Pattern detect_and_read(Reading& reading);

}  // namespace lifelab
