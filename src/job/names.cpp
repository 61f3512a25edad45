#include "job/names.hpp"

#include "support/text.hpp"

namespace lifelab {

Axis axis_named(std::string_view name) {
  if (to_lower(name) == "x") return Axis::x;
  if (to_lower(name) == "y") return Axis::y;
  throw Error(quote(name) + " is neither x (left and right swap) nor y (top and bottom swap)");
}

GridChoice grid_named(std::string_view name) {
  if (to_lower(name) == "box") return Grid::Kind::box;
  if (to_lower(name) == "torus") return Grid::Kind::torus;
  return Grid{name};
}

}  // namespace lifelab
