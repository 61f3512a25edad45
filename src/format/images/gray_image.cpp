#include "format/images/gray_image.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "support/limits.hpp"
#include "support/poll.hpp"

namespace lifelab {
namespace {

/// The Orientation tag, from 1 (upright) to 8. The block has the layout of a TIFF file.
std::uint64_t orientation_in(std::span<const std::uint8_t> exif) {
  constexpr unsigned orientation_tag = 0x112;
  constexpr unsigned entry_bytes = 12;
  const auto number = [&](std::uint64_t at, unsigned bytes) {
    std::uint64_t value = 0;
    for (unsigned i = 0; i < bytes && at + bytes <= exif.size(); ++i) {
      const unsigned next = exif[0] == 'M' ? i : bytes - 1 - i;  // M is for big-endian
      value = value << 8 | exif[static_cast<std::size_t>(at + next)];
    }
    return value;
  };
  const std::uint64_t directory = number(4, 4);
  for (std::uint64_t i = 0; i < number(directory, 2); ++i) {
    const std::uint64_t entry = directory + 2 + i * entry_bytes;
    if (number(entry, 2) == orientation_tag) return number(entry + 8, 2);
  }
  return 1;
}

}  // namespace

GrayImage::GrayImage(std::int64_t columns, std::int64_t rows)
    : width(static_cast<int>(columns)), height(static_cast<int>(rows)) {
  if (std::max(columns, rows) > limits::photo_side || columns * rows > limits::photo_pixels) {
    throw Error(fmt::format(
        "the image has {}x{} pixels, and the limit is {} a side and {} in all; scale it down first",
        columns, rows, limits::photo_side, limits::photo_pixels));
  }
  pixels.resize(static_cast<std::size_t>(columns * rows));
}

GrayImage upright(GrayImage image, std::span<const std::uint8_t> exif) {
  const std::uint64_t orientation = orientation_in(exif);
  if (orientation < 2 || orientation > 8) return image;
  const bool swaps_axes = orientation >= 5;
  const bool mirrors_x = orientation % 4 >= 2;
  const bool mirrors_y = orientation == 3 || orientation == 4 || orientation >= 7;
  GrayImage turned{swaps_axes ? image.height : image.width,
                   swaps_axes ? image.width : image.height};
  for (int y = 0; y < turned.height; ++y) {
    poll_control(16);
    const int row = mirrors_y ? turned.height - 1 - y : y;
    for (int x = 0; x < turned.width; ++x) {
      const int column = mirrors_x ? turned.width - 1 - x : x;
      turned.pixels[turned.index(column, row)] =
          image.pixels[swaps_axes ? image.index(y, x) : image.index(x, y)];
    }
  }
  return turned;
}

}  // namespace lifelab
