#pragma once

#include <algorithm>

#include <nlohmann/json.hpp>

#include <lifelab/world.hpp>

namespace lifelab::interactive {

/// From (0, 0). There are none if the pattern is too large for a thumbnail.
inline nlohmann::json thumbnail_cells(const World& world) {
  constexpr int most = 10'000;
  auto cells = nlohmann::json::array();
  const Window bounds = world.bounds().value_or(Window{});
  if (world.population() > most || std::max(bounds.width, bounds.height) > most) return cells;
  for (const Cell& cell : world.on(Grid::plane()).moved(-bounds.x, -bounds.y))
    cells.push_back({cell.x, cell.y});
  return cells;
}

}  // namespace lifelab::interactive
