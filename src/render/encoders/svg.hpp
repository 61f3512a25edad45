#pragma once

#include <string>
#include <string_view>

#include "render/encoders/layout.hpp"
#include "render/raster/raster.hpp"

namespace lifelab {

/// The start of an `<svg>` element, with its title and its background.
std::string open_svg(int width, int height, std::string_view title, Color ground);

std::string to_svg(const Raster& cells, const Figure& figure, const Layout& layout,
                   const std::string& status);

}  // namespace lifelab
