#pragma once

#include "world/tree/quadtree.hpp"

namespace lifelab {

/// The cells inside `window`. Throws `Error` if its size is negative.
Quadtree crop(const Quadtree& tree, const Window& window);

/// Throws `Error` if the window's size is negative.
void check_window(const Window& window);

}  // namespace lifelab
