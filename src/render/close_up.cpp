#include "render/close_up.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "render/framing.hpp"
#include "support/big_math.hpp"

namespace lifelab {

std::optional<Window> close_up(const World& world, const Window& place) {
  constexpr int gap = 48;  // wider than the gaps in ash, so only escaped ships are left out
  constexpr int longest_side = 512;
  constexpr int margin = 2;
  const auto within_reach = [&](const Window& window, int reach) {
    return world.cropped(widened(window, reach)).bounds();
  };
  auto cluster = within_reach(place, gap);
  while (cluster && std::max(cluster->width, cluster->height) <= longest_side) {
    const auto grown = within_reach(*cluster, gap);
    if (grown == cluster) return widened(*cluster, margin);
    cluster = grown;
  }
  const auto nearest = within_reach(place, 2 * gap);
  return cluster && nearest ? std::optional{widened(*nearest, margin)} : std::nullopt;
}

Window far_end(const World& world, const Window& place) {
  assert(!world.empty());
  const auto [x, y, width, height] = world.bounds().value_or(place);
  const BigInt right = x + width - 1;
  const BigInt bottom = y + height - 1;
  using Side = std::pair<BigInt, Window>;
  const std::array<Side, 4> sides{{{place.x - x, {x, y, 1, height}},
                                   {right - place.x, {right, y, 1, height}},
                                   {place.y - y, {x, y, width, 1}},
                                   {bottom - place.y, {x, bottom, width, 1}}}};
  const Window& side = std::ranges::max_element(sides, {}, &Side::first)->second;
  const Window cells = world.cropped(side).bounds().value_or(side);
  return {cells.x, cells.y, 1, 1};
}

}  // namespace lifelab
