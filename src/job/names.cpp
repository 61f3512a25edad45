#include <lifelab/names.hpp>

#include "engine/engines.hpp"
#include "support/text.hpp"

namespace lifelab {

Axis axis_named(std::string_view name) {
  if (to_lower(name) == "x") return Axis::x;
  if (to_lower(name) == "y") return Axis::y;
  throw Error(quote(name) + " is neither x (swap left and right) nor y (swap top and bottom)");
}

std::vector<std::string_view> engine_names() {
  std::vector<std::string_view> names;
  for (const EngineRow& row : engine_table()) names.push_back(row.name);
  return names;
}

}  // namespace lifelab
