#include "world/window.hpp"

#include <ostream>

namespace lifelab {

bool Window::contains(const Cell& cell) const { return encloses(*this, {cell.x, cell.y, 1, 1}); }

bool encloses(const Window& outer, const Window& inner) {
  return inner.x >= outer.x && inner.y >= outer.y &&
         inner.x + inner.width <= outer.x + outer.width &&
         inner.y + inner.height <= outer.y + outer.height;
}

std::ostream& operator<<(std::ostream& out, const Window& window) {
  return out << window.width << 'x' << window.height << " at (" << window.x << ", " << window.y
             << ')';
}

std::ostream& operator<<(std::ostream& out, const Cell& cell) {
  return out << '(' << cell.x << ", " << cell.y << ')';
}

}  // namespace lifelab
