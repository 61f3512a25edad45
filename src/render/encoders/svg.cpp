
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "render/encoders/encoders.hpp"
#include "render/encoders/font.hpp"
#include "support/poll.hpp"

namespace lifelab {
namespace {

/// One path for each color, with a rectangle for each run in a row. The unit is a cell.
std::string cell_paths(const Raster& cells, const Figure& figure) {
  std::map<Ink, std::string> outlines;
  for (int y = 0; y < cells.height; ++y) {
    poll_control(16);
    const auto row = cells.row(y);
    for (auto run = row.begin(); run != row.end();) {
      const auto end = std::find_if(run, row.end(), [&](Ink other) { return other != *run; });
      if (const Ink color = ink::without_dot(*run); color != figure.blank)
        outlines[color] += fmt::format("M{0} {1}h{2}v1h-{2}z", run - row.begin(), y, end - run);
      run = end;
    }
  }
  std::string paths = fmt::format(R"(<rect width="{}" height="{}" fill="{}"/>)", cells.width,
                                  cells.height, to_hex(figure.colors[figure.blank]));
  for (const auto& [color, outline] : outlines)
    paths += fmt::format("\n<path fill=\"{}\" d=\"{}\"/>", to_hex(figure.colors[color]), outline);
  return paths;
}

/// The dot of the square of `side` pixels at (`x`, `y`), if `cell` has one.
std::string dot_rectangle(int x, int y, int side, Ink cell, const Palette& colors) {
  if (!ink::has_dot(cell)) return "";
  const int margin = dot_margin(side);
  return fmt::format("<rect x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{2}\" fill=\"{3}\"/>\n",
                     x + margin, y + margin, side - 2 * margin,
                     to_hex(colors[dot_on(cell, colors)]));
}

std::string line_path(const Figure& figure, int left) {
  std::string outline;
  for (int x = 0; x <= figure.width(); x += figure.cell)
    outline += fmt::format("M{}.5 0v{}", left + std::min(x, figure.width() - 1), figure.height());
  for (int y = 0; y <= figure.height(); y += figure.cell)
    outline += fmt::format("M{} {}.5h{}", left, std::min(y, figure.height() - 1), figure.width());
  return fmt::format("<path stroke=\"{}\" d=\"{}\"/>\n", to_hex(figure.colors[ink::line]), outline);
}

std::string footer(const Figure& figure, const Layout& layout, const std::string& status) {
  std::string elements;
  for (const auto& [x, y, color] : layout.swatches) {
    elements += fmt::format(
        "<rect x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{2}\" fill=\"{3}\" stroke=\"{4}\"/>\n", x,
        y, layout.swatch_side(), to_hex(figure.colors[ink::without_dot(color)]),
        to_hex(figure.colors[ink::line]));
    elements += dot_rectangle(x, y, layout.swatch_side(), color, figure.colors);
  }
  // Monospaced letters are 0.6 of their size wide, so this size matches the bitmap font's width.
  for (const auto& [x, y, text] : layout.labels(status)) {
    elements += fmt::format(
        "<text x=\"{}\" y=\"{}\" font-family=\"monospace\" font-size=\"{}\" "
        "fill=\"{}\">{}</text>\n",
        x, y + font::ascent * layout.scale, font::advance * layout.scale * 10 / 6,
        to_hex(figure.colors[ink::text]), escape(text));
  }
  return elements;
}

}  // namespace

std::string open_svg(int width, int height, std::string_view title, Color ground) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="{3}"/>
)",
      width, height, escape(title), to_hex(ground));
}

std::string to_svg(const Raster& cells, const Figure& figure, const Layout& layout,
                   const std::string& status) {
  std::string svg =
      open_svg(layout.width, layout.height, figure.title(status), figure.colors[ink::paper]);
  svg += fmt::format(
      "<g transform=\"translate({}) scale({})\" shape-rendering=\"crispEdges\">\n{}\n</g>\n",
      layout.left, figure.cell, cell_paths(cells, figure));
  for (int y = 0; figure.has_dots && y < cells.height; ++y) {
    poll_control(16);
    for (int x = 0; x < cells.width; ++x) {
      svg += dot_rectangle(layout.left + x * figure.cell, y * figure.cell, figure.cell,
                           cells.row(y)[x], figure.colors);
    }
  }
  if (figure.lines) svg += line_path(figure, layout.left);
  return svg + footer(figure, layout, status) + "</svg>\n";
}

}  // namespace lifelab
