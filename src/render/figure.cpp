#include "render/figure.hpp"

#include <algorithm>

#include "render/framing.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr int largest_chosen_cell = 32;

void check_options(const Window& window, const ImageOptions& options) {
  if (is_empty(window)) {
    throw Error(fmt::format("an image cannot show {}x{} cells", brief_number(window.width),
                            brief_number(window.height)));
  }
  if (options.cell_size < 0)
    throw Error(fmt::format("a cell cannot be {} pixels wide", options.cell_size));
  if (options.size < 1) throw Error(fmt::format("an image cannot be {} pixels wide", options.size));
  if (options.title.size() > limits::title_bytes)
    throw Error(fmt::format("the title is longer than the limit of {} bytes", limits::title_bytes));
}

void check_cells(const BigInt& columns, const BigInt& rows, ImageFormat format) {
  const bool is_svg = format == ImageFormat::svg;
  const std::int64_t limit = is_svg ? limits::svg_cells : limits::html_cells;
  if (format == ImageFormat::png || columns * rows <= limit) return;
  throw TooLarge(
      fmt::format("{}x{} cells are too many for {}, whose limit is {}; choose a smaller window, no "
                  "cell size, or PNG",
                  brief_number(columns), brief_number(rows), is_svg ? "SVG" : "HTML", limit));
}

/// A browser is slow to lay out many more shapes or blocks.
int most_columns(ImageFormat format, int size) {
  if (format == ImageFormat::png) return size;
  return std::min(size, format == ImageFormat::svg ? 2048 : 256);
}

}  // namespace

void check_pixels(const BigInt& width, const BigInt& height) {
  if (std::max(width, height) <= limits::image_side && width * height <= limits::picture_cells)
    return;
  throw TooLarge(fmt::format(
      "an image of {}x{} pixels is too large: the limit is {} a side and {} in all; "
      "choose a smaller window or size",
      brief_number(width), brief_number(height), limits::image_side, limits::picture_cells));
}

Figure::Figure(const Drawable& drawable, const Window& window, ImageFormat format,
               const ImageOptions& options)
    : cell(options.cell_size),
      colors(palette(options.theme, options.colors, world_of(drawable).rule())),
      has_states(world_of(drawable).rule().states() > 2),
      blank(ink::blank(view_of(drawable, options.view))),
      name(options.title.empty() ? abbreviate(world_of(drawable).info().name)
                                 : printable(options.title)),
      has_title(!options.title.empty()),
      caption(options.caption || has_title) {
  check_options(window, options);
  if (cell == 0) {
    const int most = most_columns(format, options.size);
    zoom = zoom_to_fit(window, most, most);
    const std::int64_t longest = pixels_for(std::max(window.width, window.height), zoom).to_int64();
    cell = std::min(static_cast<int>(options.size / longest), largest_chosen_cell);
  }
  const BigInt across = pixels_for(window.width, zoom);
  const BigInt down = pixels_for(window.height, zoom);
  check_cells(across, down, format);
  check_pixels(across * cell, down * cell);
  columns = static_cast<int>(across.to_int64());
  rows = static_cast<int>(down.to_int64());
  const View view = view_of(drawable, options.view);
  const bool has_room = zoom == 0 && cell >= least_dotted_cell;
  lines = options.lines && has_room;
  has_dots = options.mark_live && view == View::neighbors && has_room;
  if (options.legend) legend = lifelab::legend(drawable, view, has_dots, options.colors);
  if (!options.as_mistakes || view != View::diff) return;
  for (LegendEntry& entry : legend) {
    if (entry.ink == ink::birth) entry.label = "extra";
    if (entry.ink == ink::death) entry.label = "missing";
  }
}

}  // namespace lifelab
