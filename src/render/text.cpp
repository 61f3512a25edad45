#include "render/text.hpp"

#include "render/raster.hpp"

namespace lifelab {

std::string zoomed_picture(const World& world, const Window& window, int zoom, View view) {
  const Raster raster = rasterize(world, window, zoom, view);
  if (raster.pixels.empty()) return "";
  std::string text(2 * raster.pixels.size(), ' ');
  for (std::size_t i = 0; i < raster.pixels.size(); ++i) text[2 * i] = ink::mark(raster.pixels[i]);
  const std::size_t line = 2 * static_cast<std::size_t>(raster.width);
  for (std::size_t end = line; end < text.size(); end += line) text[end - 1] = '\n';
  text.pop_back();
  return text;
}

std::string picture(const World& world, const Window& window, View view) {
  return zoomed_picture(world, window, 0, view);
}

std::string picture(const World& world, View view) {
  return picture(world, default_window(world, view), view);
}

}  // namespace lifelab
