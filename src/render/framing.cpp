#include "render/framing.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "render/drawable.hpp"
#include "render/raster/raster.hpp"
#include "support/big_math.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

bool has_birth(const World& world, const Window& window) {
  // A pixel shows births or deaths, whichever dominate. Callers pass only windows with no live
  // cell, so there are no deaths that could hide a birth.
  const Raster pixel = rasterize(world, window, zoom_to_fit(window, 1, 1), View::diff);
  return ink::solid(pixel.pixels.front()) == ink::birth;
}

/// What the cells in `bounds` can reach in one generation, on the plane, a box or a tube.
Window reach(const Window& bounds, const World& world) {
  const Grid& grid = world.grid();
  const Window ring = widened(bounds, world.rule().range());
  Window inside = within(ring, grid);
  if (inside == ring || grid.kind() == Grid::Kind::box) return inside;
  if (grid.width() != 0) return {-(grid.width() / 2), ring.y, grid.width(), ring.height};
  return {ring.x, -(grid.height() / 2), ring.width, grid.height()};
}

Window with_births(const World& world, const Window& bounds) {
  const Window all = reach(bounds, world);
  const BigInt right = bounds.x + bounds.width;
  const BigInt bottom = bounds.y + bounds.height;
  Window window = bounds;
  for (const Window& side : {Window{all.x, all.y, bounds.x - all.x, all.height},
                             Window{right, all.y, all.x + all.width - right, all.height}}) {
    if (!is_empty(side) && has_birth(world, side))
      window = hull(window, {side.x, bounds.y, side.width, 1});
  }
  for (const Window& side : {Window{all.x, all.y, all.width, bounds.y - all.y},
                             Window{all.x, bottom, all.width, all.y + all.height - bottom}}) {
    if (!is_empty(side) && has_birth(world, side))
      window = hull(window, {bounds.x, side.y, 1, side.height});
  }
  return window;
}

}  // namespace

Window shown_window(const Drawable& drawable, View view) {
  const auto bounds_of = [](const World& cells) { return cells.bounds().value_or(Window{}); };
  if (const auto* change = std::get_if<Diff>(&drawable)) {
    return hull(bounds_of(change->survivors),
                hull(bounds_of(change->births), bounds_of(change->deaths)));
  }
  view = view_of(drawable, view);
  const auto* history = std::get_if<History>(&drawable);
  if (history != nullptr && view == View::trail) return bounds_of(history->trail());
  const World world = world_of(drawable);
  if (world.empty()) return {};
  if (view == View::diff && !is_two_state_3x3(world.rule()))
    return shown_window(next_diff(world), view);
  if (view == View::diff) return with_births(world, bounds_of(world));
  return view == View::neighbors ? reach(bounds_of(world), world) : bounds_of(world);
}

Window default_window(const Drawable& drawable, View view) {
  if (const auto area = world_of(drawable).grid().window()) return *area;
  Window window = shown_window(drawable, view);
  if (const auto* change = std::get_if<Diff>(&drawable)) {
    for (const World& part : {change->births, change->deaths})
      window = hull(window, part.grid().window().value_or(Window{}));
  }
  return window;
}

BigInt pixels_for(const BigInt& cells, int zoom) { return -(-cells >> zoom); }

int zoom_to_fit(const Window& window, std::int64_t columns, std::int64_t rows) {
  const auto zoom_for = [](const BigInt& cells, std::int64_t pixels) {
    return cells > pixels ? static_cast<int>(((cells - 1) / pixels).bit_width()) : 0;
  };
  return std::max(zoom_for(window.width, columns), zoom_for(window.height, rows));
}

Window widened(const Window& window, const BigInt& cells) {
  return {window.x - cells, window.y - cells, window.width + 2 * cells, window.height + 2 * cells};
}

Window intersection(const Window& a, const Window& b) {
  const BigInt x = std::max(a.x, b.x);
  const BigInt y = std::max(a.y, b.y);
  const Window both{x, y, std::min(a.x + a.width, b.x + b.width) - x,
                    std::min(a.y + a.height, b.y + b.height) - y};
  return is_empty(both) ? Window{} : both;
}

Window within(const Window& window, const Grid& grid) {
  Window area = window;
  if (grid.width() != 0) area = {-(grid.width() / 2), area.y, grid.width(), area.height};
  if (grid.height() != 0) area = {area.x, -(grid.height() / 2), area.width, grid.height()};
  return intersection(window, area);
}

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
