// A small bitmap font, for the captions of PNG and GIF files.
#pragma once

#include <string_view>
#include <vector>

#include "render/raster/raster.hpp"

namespace lifelab::font {

/// In dots. Every character is as wide as every other.
inline constexpr int advance = 6;
inline constexpr int ascent = 7;
inline constexpr int height = 9;

/// The characters of UTF-8 text.
std::vector<std::string_view> characters_of(std::string_view text);

/// Draws one line with dots of `scale` pixels a side, as far as the canvas is wide.
void draw(Raster& canvas, int left, int top, int scale, std::string_view text);

}  // namespace lifelab::font
