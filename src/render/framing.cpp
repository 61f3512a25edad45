#include "render/framing.hpp"

#include <algorithm>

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

}  // namespace lifelab
