#pragma once

#include <array>
#include <string>

#include <lifelab/image.hpp>

#include "render/raster/ink.hpp"

namespace lifelab {

/// The color of each ink.
using Palette = std::array<Color, ink::count>;

/// Throws `Error` if a list in `own` has too many colors. Colors not set in `own` come from the
/// rule, or else the theme.
Palette palette(Theme theme, const Colors& own = {}, const Rule& rule = {});

/// Whether the rule defines its own color for this state.
bool has_own_color(const Rule& rule, int state);

/// `ink::paper` or `ink::text`, whichever stands out more as a dot on `cell`.
Ink dot_on(Ink cell, const Palette& colors);

/// From 0xrrggbb.
Color color_of(unsigned rgb);

/// `#rrggbb`
std::string to_hex(Color color);

}  // namespace lifelab
