// Where to look when a pattern has spread so far that its picture is a few specks.
#pragma once

#include <optional>

#include <lifelab/world.hpp>

namespace lifelab {

/// A window, at most a few hundred cells wide, on the cells at `place`: all of them if they are
/// isolated, as ash is, or else the nearest. Empty if no cell is near.
std::optional<Window> close_up(const World& world, const Window& place);

/// A live cell on the side of the bounds that is furthest from `place`, as a window. For a puffer
/// that is its front. `world` must not be empty.
Window far_end(const World& world, const Window& place);

}  // namespace lifelab
