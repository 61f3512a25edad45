// The one rasteriser: every picture, image, animation and player draws through it. It walks the
// world's tree as squares (squares.hpp), asks a view such as `CellsView` what each square shows,
// and writes an `Ink` for each pixel into a `Raster`. Zoomed out, `Tallies` count each distinct
// square once.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <lifelab/image.hpp>

#include "render/raster/ink.hpp"

namespace lifelab {

/// Pixels in reading order.
struct Raster {
  Raster() = default;
  Raster(int columns, int rows, Ink fill)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  int width = 0;
  int height = 0;
  std::vector<Ink> pixels;

  [[nodiscard]] std::span<Ink> row(std::size_t y) {
    return std::span{pixels}.subspan(y * width, width);
  }
  [[nodiscard]] std::span<const Ink> row(std::size_t y) const {
    return std::span{pixels}.subspan(y * width, width);
  }
  /// The rectangle must lie inside.
  void fill(int x, int y, int columns, int rows, Ink with);

  friend bool operator==(const Raster&, const Raster&) = default;
};

/// Draws `window` with one pixel for each square of 2^`zoom` cells a side, starting from the
/// window's top-left. Zoomed out, a pixel is never blank if one of its cells would not be:
///
/// - cells: a shade of `live`, by the density, or under a rule with more states the lowest of them;
/// - neighbors: the highest count;
/// - diff: a shade of `birth` or `death`, whichever dominate, or of `live` if nothing changes;
/// - age: that of the oldest cell;
/// - trail: as for cells, or else `trail`.
///
/// With `mark_live` the live cells of the neighbors view have `ink::dot`, unless it is zoomed out.
/// The time depends on the pixels and distinct nodes in the window, not on the cells. Throws
/// `Error` above `limits::picture_cells` pixels.
Raster rasterize(const Drawable& drawable, const Window& window, int zoom, View view,
                 bool mark_live = false);

/// A picture in which each mark covers a square 2^`zoom` cells wide, as a pixel of `rasterize`
/// does. The window of `options` is not used.
std::string zoomed_picture(const Drawable& drawable, const Window& window, int zoom,
                           const PictureOptions& options = {});

}  // namespace lifelab
