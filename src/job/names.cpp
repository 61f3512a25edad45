#include "job/names.hpp"

#include <algorithm>
#include <array>

#include "support/choice.hpp"
#include "support/text.hpp"

namespace lifelab {

Engine engine_named(std::string_view name) {
  constexpr std::array engines{Engine::automatic, Engine::reference, Engine::dense, Engine::tiles,
                               Engine::hashlife};
  std::array<std::string_view, engines.size()> names;
  std::ranges::transform(engines, names.begin(), [](Engine engine) { return to_string(engine); });
  return engines.at(choose(name, names, quote(name) + " is not an engine; choose"));
}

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
