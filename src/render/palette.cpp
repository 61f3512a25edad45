#include "render/palette.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace lifelab {
namespace {

/// Colors as 0xrrggbb.
struct Scheme {
  unsigned dead, live, birth, death, outside, line;
  std::array<unsigned, 5> neighbors;
};

constexpr Scheme light{0xffffff,
                       0x000000,
                       0x00ffff,
                       0xff0000,
                       0xdcdcdc,
                       0xaaaaaa,
                       {0x000000, 0x373737, 0x0000ff, 0x00ffff, 0xff0000}};
constexpr Scheme dark{0x10141c,
                      0xeef1f6,
                      0x2ee6d6,
                      0xff5a5f,
                      0x2a2f3a,
                      0x394150,
                      {0x10141c, 0x4a5263, 0x3d6bff, 0x2ee6d6, 0xff5a5f}};
/// Blue against orange is safe for all common kinds of color blindness, and each color of a view
/// also has a lightness of its own.
constexpr Scheme accessible{0xffffff,
                            0x000000,
                            0x56b4e9,
                            0xc85000,
                            0xdcdcdc,
                            0xaaaaaa,
                            {0x000000, 0x404040, 0x0072b2, 0xf0e442, 0xe88400}};

/// How strong the sparsest shade is: one cell in a pixel of any size must still show.
constexpr double faintest = 0.4;

Color color_of(unsigned rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb)};
}

Color blend(Color from, Color to, double share) {
  const auto between = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {between(from.red, to.red), between(from.green, to.green), between(from.blue, to.blue)};
}

}  // namespace

Palette palette(Theme theme) {
  const Scheme& scheme = theme == Theme::light ? light : theme == Theme::dark ? dark : accessible;
  Palette colors;
  colors[ink::dead] = colors[ink::paper] = color_of(scheme.dead);
  colors[ink::live] = colors[ink::text] = color_of(scheme.live);
  colors[ink::birth] = color_of(scheme.birth);
  colors[ink::death] = color_of(scheme.death);
  colors[ink::outside] = color_of(scheme.outside);
  colors[ink::line] = color_of(scheme.line);
  for (int count = 0; count <= 8; ++count) {
    colors[ink::neighbors + count] = color_of(scheme.neighbors[std::min(count, 4)]);
  }
  for (const Ink solid : {ink::live, ink::birth, ink::death}) {
    for (int level = 0; level < ink::shades; ++level) {
      const double strength = std::lerp(faintest, 1.0, level / (ink::shades - 1.0));
      colors[ink::shade(solid, level)] = blend(colors[ink::dead], colors[solid], strength);
    }
  }
  return colors;
}

std::string to_hex(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

}  // namespace lifelab
