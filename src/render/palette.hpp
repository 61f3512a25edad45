#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <lifelab/image.hpp>

#include "render/raster/ink.hpp"

namespace lifelab {

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const Color&, const Color&) = default;
};

/// The color of each ink.
using Palette = std::array<Color, ink::count>;

Palette palette(Theme theme);

/// `#rrggbb`
std::string to_hex(Color color);

}  // namespace lifelab
