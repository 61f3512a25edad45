#pragma once

#include <string>

#include "render/palette.hpp"
#include "render/raster/raster.hpp"

namespace lifelab {

std::string to_png(Raster canvas, const Palette& colors);

}  // namespace lifelab
