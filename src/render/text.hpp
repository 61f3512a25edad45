#pragma once

#include <string>

#include "render/framing.hpp"

namespace lifelab {

/// A picture in which each mark covers a square 2^`zoom` cells wide, as a pixel of `rasterize`
/// does. The window of `options` is not used.
std::string zoomed_picture(const Drawable& drawable, const Window& window, int zoom,
                           const PictureOptions& options = {});

}  // namespace lifelab
