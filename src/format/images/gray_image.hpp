// Drawings and photos as cells. png_reader.cpp and jpeg_reader.cpp decode a file into a
// `GrayImage`, and image_cells.cpp scales that and decides which cells are live.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "format/streams/lines.hpp"

namespace lifelab {

/// The brightness of each pixel, in reading order: 0 is black and 255 is white.
struct GrayImage {
  /// Throws `Error` if the size is over the limit, before allocating anything.
  GrayImage(std::int64_t columns, std::int64_t rows);

  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * width + x;
  }

  int width;
  int height;
  std::vector<std::uint8_t> pixels;
};

/// With JPEG's weights, so that both formats give the same gray.
constexpr std::uint8_t brightness(int red, int green, int blue) {
  return static_cast<std::uint8_t>((299 * red + 587 * green + 114 * blue + 500) / 1000);
}

/// Turns and mirrors the image as a camera's EXIF block asks. A damaged block changes nothing.
GrayImage upright(GrayImage image, std::span<const std::uint8_t> exif);

/// These read from the file's first byte, and throw `Error` without a location.
GrayImage read_png(Lines& lines);
GrayImage read_jpeg(Lines& lines);

}  // namespace lifelab
