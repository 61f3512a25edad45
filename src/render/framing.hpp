// Choosing a window and a zoom.
#pragma once

#include <cstdint>

#include <lifelab/image.hpp>

#include "world/window.hpp"

namespace lifelab {

/// The smallest window that holds everything in the view: the bounds, plus a one-cell ring for
/// neighbors, the births for a diff, or the trail. For an empty world its size is 0.
Window shown_window(const Drawable& drawable, View view);

/// The pixels that a line of cells takes.
BigInt pixels_for(const BigInt& cells, int zoom);

/// The least `zoom` at which `window` takes at most `columns` by `rows` pixels.
int zoom_to_fit(const Window& window, std::int64_t columns, std::int64_t rows);

/// With a ring of `cells` around it.
Window widened(const Window& window, const BigInt& cells);
Window intersection(const Window& a, const Window& b);
/// The part of `window` that lies on the grid.
Window within(const Window& window, const Grid& grid);

// Where to look when a pattern has spread so far that its picture is a few specks.

/// A window, at most a few hundred cells wide, on the cells at `place`: all of them if they are
/// isolated, as ash is, or else the nearest. Empty if no cell is near.
std::optional<Window> close_up(const World& world, const Window& place);

/// A live cell on the side of the bounds that is furthest from `place`, as a window. For a puffer
/// that is its front. `world` must not be empty.
Window far_end(const World& world, const Window& place);

}  // namespace lifelab
