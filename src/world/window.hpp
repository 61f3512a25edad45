#pragma once

#include <lifelab/window.hpp>

namespace lifelab {

inline bool is_empty(const Window& window) { return window.width <= 0 || window.height <= 0; }
/// As an overload of `Window::contains`, this would make `contains({x, y})` ambiguous.
bool encloses(const Window& outer, const Window& inner);
/// The smallest window that holds both.
Window hull(const Window& a, const Window& b);

}  // namespace lifelab
