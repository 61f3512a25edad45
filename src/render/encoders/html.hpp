// Styles are inline and nothing has an id, so any page can embed any number of these.
#pragma once

#include <string>

#include "render/figure.hpp"
#include "render/raster/raster.hpp"

namespace lifelab {

/// A grid with one block for each pixel of `cells`.
std::string to_html(const Raster& cells, const Figure& figure, const Window& window,
                    const std::string& status);

/// `content` above `caption` and the legend, in a `<div>` with the theme's colors.
std::string in_panel(const std::string& content, const std::string& caption, const Figure& figure);

/// A page with nothing but `element`.
std::string in_page(const std::string& element, const World& world, Theme theme);

}  // namespace lifelab
