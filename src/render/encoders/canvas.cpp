#include <algorithm>

#include "render/encoders/encoders.hpp"
#include "render/encoders/font.hpp"
#include "support/poll.hpp"

namespace lifelab {
namespace {

void enlarge(Raster& canvas, int left, const Raster& cells, int cell) {
  for (int y = 0; y < cells.height; ++y) {
    poll_control(16);
    const auto first = canvas.row(static_cast<std::size_t>(y) * cell).subspan(left);
    if (cell == 1) {
      std::ranges::copy(cells.row(y), first.begin());
      continue;
    }
    auto next = first.begin();
    for (const Ink pixel : cells.row(y)) next = std::fill_n(next, cell, ink::without_dot(pixel));
    for (int i = 1; i < cell; ++i)
      std::ranges::copy(first, canvas.row(y * cell + i).begin() + left);
  }
}

/// Grid lines use the first pixel of each cell, and the last pixel of the window.
void draw_lines(Raster& canvas, int left, const Figure& figure) {
  for (int y = 0; y < figure.height(); ++y) {
    const auto row = canvas.row(y).subspan(left, figure.width());
    if (y % figure.cell == 0 || y + 1 == figure.height()) std::ranges::fill(row, ink::line);
    for (std::size_t x = 0; x < row.size(); x += figure.cell) row[x] = ink::line;
    row.back() = ink::line;
  }
}

/// Draws a dot in the square of `side` pixels at (`x`, `y`), if `cell` has one.
void draw_dot(Raster& canvas, int x, int y, int side, Ink cell, const Palette& colors) {
  if (!ink::has_dot(cell)) return;
  const int margin = dot_margin(side);
  canvas.fill(x + margin, y + margin, side - 2 * margin, side - 2 * margin, dot_on(cell, colors));
}

}  // namespace

Raster compose(const Raster& cells, const Figure& figure, const Layout& layout,
               const std::string& status) {
  Raster canvas{layout.width, layout.height, ink::paper};
  enlarge(canvas, layout.left, cells, figure.cell);
  for (int y = 0; figure.has_dots && y < cells.height; ++y) {
    poll_control(16);
    for (int x = 0; x < cells.width; ++x) {
      draw_dot(canvas, layout.left + x * figure.cell, y * figure.cell, figure.cell, cells.row(y)[x],
               figure.colors);
    }
  }
  if (figure.lines) draw_lines(canvas, layout.left, figure);
  const int side = layout.swatch_side();
  const int rim = layout.scale;
  for (const auto& [x, y, color] : layout.swatches) {
    canvas.fill(x, y, side, side, ink::line);
    canvas.fill(x + rim, y + rim, side - 2 * rim, side - 2 * rim, ink::without_dot(color));
    draw_dot(canvas, x, y, side, color, figure.colors);
  }
  for (const auto& [x, y, text] : layout.labels(status))
    font::draw(canvas, x, y, layout.scale, text);
  return canvas;
}

}  // namespace lifelab
