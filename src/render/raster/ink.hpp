// What a pixel shows. A theme turns inks into colors, and text turns them into marks.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <lifelab/picture.hpp>

namespace lifelab {

using Ink = std::uint8_t;

namespace ink {

inline constexpr Ink dead = 0;
inline constexpr Ink live = 1;
inline constexpr Ink birth = 2;
inline constexpr Ink death = 3;
inline constexpr Ink outside = 4;  ///< beyond the grid's edge
/// These three are never in a raster: grid lines, and the text and background of a caption.
inline constexpr Ink line = 5;
inline constexpr Ink text = 6;
inline constexpr Ink paper = 7;
/// Add the number of live neighbors, from 0 to 8.
inline constexpr Ink neighbors = 8;
inline constexpr Ink trail = 17;
/// Add the index of the last of `ages` that the cell has reached.
inline constexpr Ink age = 18;
inline constexpr std::array ages{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 50};

/// Zoomed out, `live`, `birth` and `death` come in shades, from the sparsest pixel to a full one.
inline constexpr int shades = 32;
constexpr Ink shade(Ink solid, int level) { return static_cast<Ink>(solid * shades + level); }

/// Add this to a count of `neighbors` for a cell of that color with a dot on it.
inline constexpr Ink dot = 4 * shades;
/// The inks from here on are for the states from 2 up. States 0 and 1 are `dead` and `live`.
/// The counts of neighbors end just before `trail`, so this is the first ink past those with a dot.
inline constexpr Ink state = dot + trail;
inline constexpr int count = 256;
/// This many states can have their own ink.
inline constexpr int unshared_states = 2 + count - state;

/// The base ink of a shade. Any other ink is unchanged.
constexpr Ink solid(Ink any) {
  return any < shades || any >= dot ? any : static_cast<Ink>(any / shades);
}
constexpr bool has_dot(Ink any) { return any >= dot && any < state; }
constexpr Ink without_dot(Ink any) { return has_dot(any) ? any - dot : any; }

/// The ink of each state. If there are too few inks, states with the same rule color share one, as
/// do consecutive states without a color. If that is not enough, any states may share.
std::array<Ink, count> of_states(const Rule& rule);

/// A pixel of the grid with no live cell in or near it.
constexpr Ink blank(View view) { return view == View::neighbors ? neighbors : dead; }
/// `.`, `@`, `+`, `,`, `-`, a digit, or a state's letter. Beyond the grid it is `.`.
constexpr char mark(Ink any) {
  if (any >= state) return any - state < 'X' - 'A' ? static_cast<char>('B' + any - state) : '#';
  return ".@+,....012345678-123456789@@@"[solid(without_dot(any))];
}

}  // namespace ink

}  // namespace lifelab
