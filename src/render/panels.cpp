// Several images side by side in one.
#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include <lifelab/image.hpp>

#include "format/streams/output_file.hpp"
#include "render/encoders/encoders.hpp"
#include "render/framing.hpp"
#include "render/names.hpp"
#include "support/big_math.hpp"
#include "support/limits.hpp"

namespace lifelab {
namespace {

/// Pixels between panels.
constexpr int panel_gap = 8;
/// More panels than this are arranged in a square.
constexpr std::size_t longest_single_row = 4;

/// A panel with its window and cell size decided, and its place in the whole image.
struct PlacedPanel {
  PlacedPanel(const Panel& panel, ImageFormat format)
      : drawable(panel.drawable),
        options(with_window(panel)),
        figure(drawable, *options.window, format, options),
        status(status_line(drawable, options.as_mistakes)),
        layout(figure, status.size()) {}

  static ImageOptions with_window(const Panel& panel) {
    ImageOptions chosen = panel.options;
    if (!chosen.window) chosen.window = or_blank(default_window(panel.drawable, chosen.view));
    return chosen;
  }

  Drawable drawable;
  ImageOptions options;
  Figure figure;
  std::string status;
  Layout layout;
  int x = 0;
  int y = 0;
};

/// Panels that would choose their own cell size all get the smallest of those choices.
std::vector<PlacedPanel> at_one_scale(std::span<const Panel> panels, ImageFormat format) {
  if (panels.empty() || panels.size() > limits::panels) {
    throw Error(
        fmt::format("an image holds 1 to {} worlds, not {}", limits::panels, panels.size()));
  }
  std::vector<PlacedPanel> placed;
  int cell = limits::image_side;
  for (const Panel& panel : panels) {
    const Figure& figure = placed.emplace_back(panel, format).figure;
    if (figure.zoom == 0) cell = std::min(cell, figure.cell);
  }
  for (PlacedPanel& panel : placed) {
    if (panel.figure.zoom != 0 || panel.options.cell_size != 0) continue;
    panel.options.cell_size = cell;
    panel = {{panel.drawable, panel.options}, format};
  }
  return placed;
}

/// Sets each panel's position, and returns the size of the whole. In each row the windows end at
/// the same height, so that the captions line up.
Image arrange(std::span<PlacedPanel> panels) {
  const std::size_t columns = panels.size() <= longest_single_row
                                  ? panels.size()
                                  : static_cast<std::size_t>(std::ceil(std::sqrt(panels.size())));
  std::vector<int> widths(columns);
  for (std::size_t i = 0; i < panels.size(); ++i)
    widths[i % columns] = std::max(widths[i % columns], panels[i].layout.width);
  Image whole{.window = *panels[0].options.window, .scale = power_of_two(panels[0].figure.zoom)};
  for (std::size_t first = 0; first < panels.size(); first += columns) {
    const auto row = panels.subspan(first, std::min(columns, panels.size() - first));
    int tallest = 0;
    for (const PlacedPanel& panel : row) tallest = std::max(tallest, panel.figure.height());
    const int baseline = (first == 0 ? 0 : whole.height + panel_gap) + tallest;
    int left = 0;
    for (std::size_t i = 0; i < row.size(); left += widths[i++] + panel_gap) {
      row[i].x = left + (widths[i] - row[i].layout.width) / 2;
      row[i].y = baseline - row[i].figure.height();
      whole.width = std::max(whole.width, left + widths[i]);
      whole.height = std::max(whole.height, row[i].y + row[i].layout.height);
    }
  }
  check_pixels(whole.width, whole.height);
  return whole;
}

/// The panels may have different rules or themes, so their colors are merged into one palette.
std::string panels_as_png(std::span<const PlacedPanel> panels, const Image& whole, Color ground) {
  std::vector<Color> used{ground};
  const auto ink_of = [&](Color color) {
    const auto index = std::ranges::find(used, color) - used.begin();
    if (index == ink::count) throw Error("the worlds have too many colors for one PNG; use SVG");
    if (index == std::ssize(used)) used.push_back(color);
    return static_cast<int>(index);
  };
  Raster canvas{whole.width, whole.height, 0};
  for (const auto& [drawable, options, figure, status, layout, left, top] : panels) {
    const Raster part =
        compose(rasterize(drawable, *options.window, figure.zoom, options.view, figure.has_dots),
                figure, layout, status);
    std::array<int, ink::count> inks{};
    inks.fill(-1);
    for (int y = 0; y < part.height; ++y) {
      auto next = canvas.row(top + y).begin() + left;
      for (const Ink own : part.row(y)) {
        if (inks[own] < 0) inks[own] = ink_of(figure.colors[own]);
        *next++ = static_cast<Ink>(inks[own]);
      }
    }
  }
  Palette colors{};
  std::ranges::copy(used, colors.begin());
  return to_png(std::move(canvas), colors);
}

std::string panels_as_svg(std::span<const PlacedPanel> panels, const Image& whole, Color ground) {
  std::string svg = open_svg(whole.width, whole.height, "Worlds side by side", ground);
  for (const PlacedPanel& panel : panels) {
    svg += fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", panel.x, panel.y,
                       image(panel.drawable, ImageFormat::svg, panel.options).bytes);
  }
  return svg + "</svg>\n";
}

/// The browser arranges these, and wraps them to the width of the page.
std::string panels_as_html(std::span<const PlacedPanel> panels) {
  std::string html = fmt::format(
      "<div style=\"display:flex;flex-wrap:wrap;align-items:end;gap:{}px\">\n", panel_gap);
  for (const PlacedPanel& panel : panels)
    html += image(panel.drawable, ImageFormat::html, panel.options).bytes;
  return html + "</div>\n";
}

}  // namespace

Image image(std::span<const Panel> panels, ImageFormat format) {
  std::vector<PlacedPanel> placed = at_one_scale(panels, format);
  Image whole = arrange(placed);
  const Color ground = placed.front().figure.colors[ink::outside];
  if (format == ImageFormat::png) whole.bytes = panels_as_png(placed, whole, ground);
  if (format == ImageFormat::svg) whole.bytes = panels_as_svg(placed, whole, ground);
  if (format == ImageFormat::html) whole.bytes = panels_as_html(placed);
  return whole;
}

Image save_image(std::span<const Panel> panels, const std::filesystem::path& path) {
  const ImageFormat format = image_format_for(path);
  OutputFile::check(path);
  Image saved = image(panels, format);
  if (format == ImageFormat::html)
    saved.bytes = in_page(saved.bytes, world_of(panels[0].drawable), panels[0].options.theme);
  save_bytes(path, saved.bytes);
  return saved;
}

}  // namespace lifelab
