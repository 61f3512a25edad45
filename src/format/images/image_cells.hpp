#pragma once

#include <string_view>

#include "format/reading.hpp"

namespace lifelab {

/// Whether a file with these first four bytes is a PNG or JPEG image.
bool starts_an_image(std::string_view start);

/// Reads such an image as cells, with dark as live and its top-left at (0, 0).
Pattern read_image(Reading& reading);

}  // namespace lifelab
