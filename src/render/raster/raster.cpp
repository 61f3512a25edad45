#include "render/raster/raster.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include <lifelab/buffer.hpp>

#include "engine/range/range_counts.hpp"
#include "render/drawable.hpp"
#include "render/framing.hpp"
#include "render/raster/count_classes.hpp"
#include "render/raster/squares.hpp"
#include "render/raster/tallies.hpp"
#include "render/raster/views.hpp"
#include "support/limits.hpp"
#include "support/poll.hpp"
#include "support/stack.hpp"
#include "support/text.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

/// Calls `visit(square, x, y)` for each square of the lowest level that `zoom` needs, with the
/// pixel of its top-left cell. It skips those that cannot touch the rows from `top` to before
/// `bottom`.
template <typename Square, typename Visit>
void walk_squares(const Cover<Square>& cover, const Window& window, int zoom, std::int64_t top,
                  std::int64_t bottom, const Visit& visit) {
  const auto descend = [&](const auto& self, const Square& square, int level, Cell corner,
                           unsigned i) {
    const std::int64_t side = std::int64_t{1} << (level - zoom);
    const Cell pixel{corner.x + i % 2 * side, corner.y + i / 2 * side};
    if (square.is_empty() || pixel.y + side < top || pixel.y >= bottom) return;
    poll_control(1);
    if (level == std::max(zoom, leaf_level)) return visit(square, pixel.x, pixel.y);
    for (unsigned part = 0; part < 4; ++part)
      self(self, square.quadrant(part), level - 1, pixel, part);
  };
  const Cell corner{((cover.x - window.x) >> zoom).to_int64(),
                    ((cover.y - window.y) >> zoom).to_int64()};
  for (unsigned i = 0; i < 4; ++i) descend(descend, cover.squares[i], cover.level, corner, i);
}

/// Goes band by band, so that the tallies stay in the cache.
template <typename ViewType, typename Square>
void paint_tallies(Raster& raster, const ViewType& view, const Cover<Square>& cover,
                   const Window& window, int zoom) {
  Tallies tallies{view, {cover.x - window.x, cover.y - window.y}, zoom};
  using Tally = typename ViewType::Tally;
  const int band_height = std::clamp((1 << 17) / raster.width, 1, raster.height);
  std::vector<Tally> band(static_cast<std::size_t>(band_height) * raster.width);
  for (std::int64_t top = 0; top < raster.height; top += band_height) {
    const std::int64_t bottom = top + band_height;
    std::size_t first = band.size();
    std::size_t end = 0;
    const auto add = [&](std::int64_t x, std::int64_t y, const Tally& tally) {
      if (y < top || y >= bottom) return;
      const auto place = static_cast<std::size_t>((y - top) * raster.width + x);
      band[place].add(tally);
      first = std::min(first, place);
      end = std::max(end, place + 1);
    };
    const auto visit = [&](const Square& square, std::int64_t x, std::int64_t y) {
      if (zoom < leaf_level) {
        for (const auto& pixel : tallies.pixels_of(square))
          add(x + pixel.x, y + pixel.y, pixel.tally);
        return;
      }
      const auto parts = tallies.parts_of(square, zoom);
      for (int i = 0; i < 4; ++i) {
        if (!parts[i].is_blank()) add(x + i % 2, y + i / 2, parts[i]);
      }
    };
    walk_squares(cover, window, zoom, top, bottom, visit);
    Ink* const pixels = raster.row(top).data();
    for (std::size_t place = first; place < end; ++place) {
      if (!band[place].is_blank()) pixels[place] = std::exchange(band[place], {}).ink();
    }
  }
}

/// `area` is the part of `window` that lies on the grid.
Raster blank_raster(const Window& window, const Window& area, int zoom, View view) {
  const BigInt columns = pixels_for(window.width, zoom);
  const BigInt rows = pixels_for(window.height, zoom);
  if (columns * rows > limits::picture_cells) {
    throw Error(fmt::format("a picture of {}x{} cells is too large; choose a smaller window",
                            abbreviate(columns.to_string()), abbreviate(rows.to_string())));
  }
  const auto narrow = [](const BigInt& pixels) { return static_cast<int>(pixels.to_int64()); };
  Raster raster{narrow(columns), narrow(rows), area == window ? ink::blank(view) : ink::outside};
  if (area != window && !is_empty(area)) {
    const int left = narrow((area.x - window.x) >> zoom);
    const int top = narrow((area.y - window.y) >> zoom);
    raster.fill(left, top, narrow(pixels_for(area.x + area.width - window.x, zoom)) - left,
                narrow(pixels_for(area.y + area.height - window.y, zoom)) - top, ink::blank(view));
  }
  return raster;
}

/// Paints one world after another on a raster.
struct Painter {
  Raster& raster;
  const Window& window;
  const Window& area;  ///< the part of the window that lies on the grid
  int zoom;

  template <typename ViewType, typename Square>
  void paint(const ViewType& view, const Cover<Square>& cover) {
    if (std::ranges::all_of(cover.squares, &Square::is_empty)) return;
    if (zoom != 0)
      return with_stack_for(cover.level, [&] { paint_tallies(raster, view, cover, window, zoom); });
    const auto visit = [&view, &target = raster](const Square& leaf, std::int64_t left,
                                                 std::int64_t y) {
      for (const auto& row : view.rows(leaf)) {
        const std::int64_t first = y++ * target.width + left;
        for (Word rest = row.drawn(); rest != 0; rest &= rest - 1) {
          const int x = std::countr_zero(rest);
          target.pixels[first + x] = row.ink(x);
        }
      }
    };
    walk_squares(cover, window, 0, 0, raster.height, visit);
  }

  template <typename ViewType>
  void paint_trees(const ViewType& view, std::vector<Quadtree> trees) {
    paint(view, cover_of<typename ViewType::Square>(std::move(trees), area, zoom));
  }

  void paint_diff(const Diff& change) {
    paint_trees(GivenDiffView{}, {occupied_cells(change.births), occupied_cells(change.deaths),
                                  occupied_cells(change.survivors)});
  }

  void paint_history(const History& whole) {
    const History history = whole.cropped(area);
    if (history.view() == View::trail) {
      recolor(history.trail(), [](Ink) { return ink::trail; });
      return paint_trees(CellsView{}, {live_cells(history.world())});
    }
    for (std::size_t i = 0; i < ink::ages.size(); ++i)
      recolor(history.aged(ink::ages[i]), [i](Ink) { return static_cast<Ink>(ink::age + i); });
  }

  void paint_world(const World& world, View view) {
    if (view == View::diff && !RuleDefinition::of(world.rule()).has_background)
      return paint_diff(next_diff(world));
    // Under a range rule with B0, even an empty world has births.
    if (world.empty() && range_rule_of(world.rule()) == nullptr) return;
    if (view == View::cells) {
      auto [occupied, planes] = states_of(world);
      planes.insert(planes.begin(), occupied);
      return world.rule().states() == 2 ? paint_trees(CellsView{}, planes)
                                        : paint_trees(StatesView{world.rule()}, planes);
    }
    if (view == View::diff && !is_two_state_3x3(world.rule())) return paint_diff(next_diff(world));
    if (const RangeRule* rule = range_rule_of(world.rule())) {
      const StateTree classes = CountClasses{*rule}.of_cells(world, area);
      for (int number = CountClasses::too_few; number <= CountClasses::other; ++number) {
        recolor(with_cells({}, classes.in_state(number)),
                [number](Ink) { return static_cast<Ink>(ink::neighbors + number); });
      }
      return;
    }
    const auto cover = ringed_cover(with_halo(world, area), area, zoom);
    if (view == View::diff)
      return paint(DiffView{{world.rule(), is_odd(world.generation())}}, cover);
    paint(NeighborsView{RuleDefinition::of(world.rule()).neighborhood}, cover);
  }

  /// Applies `change` to the ink of each pixel that contains a live cell of `cells`.
  template <typename Change>
  void recolor(const World& cells, const Change& change) {
    if (cells.empty()) return;
    Raster mask{raster.width, raster.height, ink::dead};
    Painter{mask, window, area, zoom}.paint_trees(CellsView{}, {live_cells(cells)});
    std::ranges::transform(
        raster.pixels, mask.pixels, raster.pixels.begin(),
        [&](Ink pixel, Ink cell) -> Ink { return cell == ink::dead ? pixel : change(pixel); });
  }
};

}  // namespace

void Raster::fill(int x, int y, int columns, int rows, Ink with) {
  assert(x >= 0 && y >= 0 && x + columns <= width && y + rows <= height);
  for (int i = y; i < y + rows; ++i) std::ranges::fill(row(i).subspan(x, columns), with);
}

Raster rasterize(const Drawable& drawable, const Window& window, int zoom, View view,
                 bool mark_live) {
  check_window(window);
  view = view_of(drawable, view);
  if (is_empty(window)) return {};
  const World world = world_of(drawable);
  const Window area = within(window, world.grid());
  Raster raster = blank_raster(window, area, zoom, view);
  const bool is_blank = world.empty() && std::holds_alternative<World>(drawable);
  if (is_empty(area) || (is_blank && view != View::diff)) return raster;
  check_level(zoom);
  Painter painter{raster, window, area, zoom};
  if (const auto* change = std::get_if<Diff>(&drawable)) {
    painter.paint_diff(*change);
  } else if (needs_history(view)) {
    const auto* history = std::get_if<History>(&drawable);
    painter.paint_history(history != nullptr ? *history : History{world, view});
  } else {
    painter.paint_world(world, view);
  }
  if (mark_live && view == View::neighbors && zoom == 0)
    painter.recolor(world, [](Ink count) { return static_cast<Ink>(count + ink::dot); });
  return raster;
}

std::vector<std::uint8_t> neighbor_counts_buffer(const World& world, const Window& window) {
  if (range_rule_of(world.rule()) != nullptr) {
    const std::vector<int> counts = range_counts(world, window);
    const auto odd =
        std::ranges::find_if(counts, [](int count) { return count < 0 || count > 255; });
    if (odd == counts.end()) return {counts.begin(), counts.end()};
    throw Error(fmt::format("a count of {} does not fit a byte; use neighbor_counts", *odd));
  }
  std::vector<Ink> counts = rasterize(world, window, 0, View::neighbors).pixels;
  // Under a live background the view counts the dead neighbors.
  const bool counts_dead = world.background_is_live();
  const int all = std::popcount(RuleDefinition::of(world.rule()).neighborhood);
  for (Ink& count : counts) {
    const int shown = count - ink::neighbors;
    count = static_cast<Ink>(shown < 0 ? 0 : counts_dead ? all - shown : shown);
  }
  return counts;
}

}  // namespace lifelab
