#pragma once

#include <string>

#include "render/framing.hpp"

namespace lifelab {

/// A picture in which each mark stands for 2^`zoom` cells a side, as a pixel of `rasterize` does.
std::string zoomed_picture(const World& world, const Window& window, int zoom,
                           View view = View::cells);

}  // namespace lifelab
