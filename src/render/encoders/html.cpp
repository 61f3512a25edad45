
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "render/encoders/encoders.hpp"
#include "render/encoders/font.hpp"
#include "support/big_math.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// In a small enough grid, each block has a tooltip with its cell's coordinates.
bool has_tips(const Figure& figure, const Window& window) {
  return figure.zoom == 0 && figure.columns * figure.rows <= 32 * 32 && window.x.fits_int64() &&
         window.y.fits_int64();
}

/// The value of CSS's `background` for a cell.
std::string background_of(Ink cell, const Palette& colors) {
  const std::string color = to_hex(colors[ink::without_dot(cell)]);
  return ink::has_dot(cell) ? fmt::format("linear-gradient({0},{0}) center/34% 34% no-repeat {1}",
                                          to_hex(colors[dot_on(cell, colors)]), color)
                            : color;
}

std::string blocks(const Raster& cells, const Figure& figure, const Window& window) {
  const bool with_tips = has_tips(figure, window);
  std::string html;
  for (int y = 0; y < cells.height; ++y) {
    poll_control(16);
    for (int x = 0; x < cells.width; ++x) {
      const Ink color = cells.row(y)[x];
      html += "<i";
      if (color != figure.blank)
        html += fmt::format(R"( style="background:{}")", background_of(color, figure.colors));
      if (with_tips) html += fmt::format(R"( title="{}, {}")", window.x + x, window.y + y);
      html += "></i>";
    }
    html += '\n';
  }
  return html;
}

std::string line_overlay(const Figure& figure) {
  return fmt::format(
      R"(<b style="position:absolute;inset:0;pointer-events:none;box-shadow:inset -1px -1px {0};)"
      R"(background:linear-gradient({0} 1px,#0000 0),linear-gradient(90deg,{0} 1px,#0000 0);)"
      R"(background-size:{1}px {1}px"></b>)",
      to_hex(figure.colors[ink::line]), figure.cell);
}

std::string legend_line(const Figure& figure) {
  std::string html;
  for (const auto& [color, label] : figure.legend) {
    html += fmt::format(
        R"(<span style="white-space:nowrap;margin-right:1em"><span style="display:inline-block;)"
        R"(width:.8em;height:.8em;vertical-align:-.1em;border:1px solid {};background:{}"></span> )"
        R"({}</span> )",
        to_hex(figure.colors[ink::line]), background_of(color, figure.colors), escape(label));
  }
  return html;
}

}  // namespace

std::string escape(std::string_view text) {
  const std::string line = printable(text);
  std::string escaped;
  for (const std::string_view character : font::characters_of(line)) {
    if (character.find_first_of("<>&\"'") == 0) {
      escaped += fmt::format("&#{};", static_cast<int>(character[0]));
    } else if (character != "\xEF\xBF\xBE" && character != "\xEF\xBF\xBF") {  // XML forbids these
      escaped += character;
    }
  }
  return escaped;
}

std::string to_base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const std::string text(Digits{bytes.data()}, Digits{bytes.data() + bytes.size()});
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string in_panel(const std::string& content, const std::string& caption, const Figure& figure) {
  std::string html = fmt::format(
      R"(<div class="lifelab" style="width:fit-content;max-width:100%;overflow-x:auto;)"
      R"(font:14px/1.4 system-ui,sans-serif;font-variant-numeric:tabular-nums;color:{};)"
      R"(background:{};print-color-adjust:exact">{})",
      to_hex(figure.colors[ink::text]), to_hex(figure.colors[ink::paper]), content);
  for (const std::string& line : {caption, legend_line(figure)}) {
    if (!line.empty()) html += fmt::format("\n<div style=\"margin:6px\">{}</div>", line);
  }
  return html + "</div>\n";
}

std::string to_html(const Raster& cells, const Figure& figure, const Window& window,
                    const std::string& status) {
  const std::string title = escape(figure.title(status));
  const std::string grid = fmt::format(
      R"(<div role="img" aria-label="{0}" style="position:relative;display:grid;width:{1}px;)"
      R"(grid:auto-flow {2}px/repeat({3},{2}px);background:{4}">{5}{6}</div>)",
      title, figure.width(), figure.cell, figure.columns, to_hex(figure.colors[figure.blank]),
      blocks(cells, figure, window), figure.lines ? line_overlay(figure) : "");
  return in_panel(grid, figure.caption ? title : "", figure);
}

std::string in_page(const std::string& element, const World& world, Theme theme) {
  const std::string& name = world.info().name;
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{}</title>
<body style="background:{}">
{}</body>
</html>
)",
                     name.empty() ? "Life" : escape(abbreviate(name)),
                     to_hex(palette(theme)[ink::paper]), element);
}

}  // namespace lifelab
