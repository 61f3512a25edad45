// The encoders turn a `Figure` and a `Raster` into a file. A `Layout` places the window, the
// caption and the legend. PNG and GIF are painted on the canvas that this header makes; SVG and
// HTML are written as markup.
#pragma once

#include <string>

#include "render/encoders/layout.hpp"
#include "render/raster/raster.hpp"

namespace lifelab {

/// The pixels of a PNG or of a GIF's frame: `cells` enlarged, with lines, caption and legend.
Raster compose(const Raster& cells, const Figure& figure, const Layout& layout,
               const std::string& status);

}  // namespace lifelab
