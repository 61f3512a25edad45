#pragma once

#include <lifelab/window.hpp>

namespace lifelab {

/// As an overload of `Window::contains`, this would make `contains({x, y})` ambiguous.
bool encloses(const Window& outer, const Window& inner);

}  // namespace lifelab
