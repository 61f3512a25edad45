// A small bitmap font, for the captions of PNG and GIF files.
#pragma once

#include <string_view>
#include <vector>

#include "render/raster/raster.hpp"

namespace lifelab::font {

/// In dots. The font is monospaced.
inline constexpr int advance = 6;
inline constexpr int ascent = 7;
inline constexpr int height = 9;

/// Whether the font has this character, perhaps without its accents. Others are drawn as boxes.
bool has(std::string_view character);

/// The characters of UTF-8 text, each with the combining accents that follow it.
std::vector<std::string_view> characters_of(std::string_view text);

/// Draws one line with dots `scale` pixels wide, clipped to the width of the canvas.
void draw(Raster& canvas, int left, int top, int scale, std::string_view text);

}  // namespace lifelab::font
