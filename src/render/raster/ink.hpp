// What a pixel shows. A theme turns inks into colors, and text turns them into marks.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <lifelab/picture.hpp>

namespace lifelab {

using Ink = std::uint8_t;

namespace ink {

inline constexpr Ink dead = 0;
inline constexpr Ink live = 1;
inline constexpr Ink birth = 2;
inline constexpr Ink death = 3;
inline constexpr Ink outside = 4;  ///< beyond the grid's edge
/// These three are never in a raster: grid lines, and the letters and ground of a caption.
inline constexpr Ink line = 5;
inline constexpr Ink text = 6;
inline constexpr Ink paper = 7;
/// Add the number of live neighbors, from 0 to 8.
inline constexpr Ink neighbors = 8;

/// Zoomed out, `live`, `birth` and `death` come in shades, from the sparsest pixel to a full one.
inline constexpr int shades = 32;
constexpr Ink shade(Ink solid, int level) { return static_cast<Ink>(solid * shades + level); }
/// The ink that this is a shade of, or else itself.
constexpr Ink solid(Ink any) { return any < shades ? any : static_cast<Ink>(any / shades); }

inline constexpr int count = 4 * shades;

/// A pixel of the grid with no live cell in or near it.
constexpr Ink blank(View view) { return view == View::neighbors ? neighbors : dead; }
/// `.`, `@`, `+`, `,` or a digit. Beyond the grid it is `.`.
constexpr char mark(Ink any) { return ".@+,....012345678"[solid(any)]; }

}  // namespace ink

struct LegendEntry {
  Ink ink;
  std::string_view label;
};

/// The colors of a view. Under a rule with B0 they are not about live and dead cells, but about
/// those that differ from the background.
std::vector<LegendEntry> legend(View view, const Rule& rule = {});

}  // namespace lifelab
