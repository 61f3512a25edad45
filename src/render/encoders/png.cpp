#include "render/encoders/png.hpp"

#include <png.h>

#include <fmt/core.h>

#include <lifelab/error.hpp>

namespace lifelab {
namespace {

/// Numbers the inks that are in use from 0, so that two of them take one bit a pixel.
std::vector<Color> renumber(Raster& canvas, const Palette& colors) {
  std::array<bool, ink::count> is_used{};
  for (const Ink pixel : canvas.pixels) is_used[pixel] = true;
  std::array<Ink, ink::count> numbers{};
  std::vector<Color> used;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    numbers[i] = static_cast<Ink>(used.size());
    if (is_used[i]) used.push_back(colors[i]);
  }
  for (Ink& pixel : canvas.pixels) pixel = numbers[pixel];
  return used;
}

}  // namespace

std::string to_png(Raster canvas, const Palette& colors) {
  static_assert(sizeof(Color) == 3);
  const std::vector<Color> used = renumber(canvas, colors);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = canvas.width;
  png.height = canvas.height;
  png.format = PNG_FORMAT_RGB_COLORMAP;
  png.colormap_entries = used.size();
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  // Left uninitialised, so that only the pages that the packed image needs are ever touched.
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&png, bytes.get(), &size, 0, canvas.pixels.data(), 0,
                                used.data()) == 0) {
    throw Error(fmt::format("cannot make a PNG image: {}", png.message));
  }
  return {bytes.get(), size};
}

}  // namespace lifelab
