// The encoders turn a `Figure` and a `Raster` into a file. A `Layout` places the window, the
// caption and the legend. PNG and GIF are painted on a canvas; SVG and HTML are written as markup.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "render/encoders/layout.hpp"
#include "render/raster/raster.hpp"

namespace lifelab {

/// Frames go from the simulation to an encoder one at a time, and are never all in memory.
struct Frame {
  Raster cells;
  std::string status;
  double seconds;
};

using FrameHandler = std::function<void(Frame)>;
/// Calls its argument with each frame in turn.
using Frames = std::function<void(const FrameHandler&)>;

/// Throws `TooLarge` above the limit.
void check_animation_bytes(std::size_t bytes);

/// The pixels of a PNG or of a GIF's frame: `cells` enlarged, with lines, caption and legend.
Raster compose(const Raster& cells, const Figure& figure, const Layout& layout,
               const std::string& status);

std::string to_png(Raster canvas, const Palette& colors);

/// The nearest delay that a GIF can hold, in hundredths of a second. It is at least 2, because
/// browsers play a shorter one as 10.
int gif_hundredths(double seconds);

/// A GIF that loops for ever. A frame holds only the rectangle that has changed.
std::string to_gif(const Frames& frames, const Figure& figure, const Layout& layout);

/// Escapes any bytes as text that is safe between tags and in a quoted attribute.
std::string escape(std::string_view text);

std::string to_base64(std::string_view bytes);

/// The start of an `<svg>` element, with its title and its background.
std::string open_svg(int width, int height, std::string_view title, Color ground);

std::string to_svg(const Raster& cells, const Figure& figure, const Layout& layout,
                   const std::string& status);

/// HTML with one block for each pixel of `cells`. Styles are inline and nothing has an id, so any
/// page can embed any number of these.
std::string to_html(const Raster& cells, const Figure& figure, const Window& window,
                    const std::string& status);

/// `content` above `caption` and the legend, in a `<div>` with the theme's colors.
std::string in_panel(const std::string& content, const std::string& caption, const Figure& figure);

/// A page with nothing but `element`.
std::string in_page(const std::string& element, const World& world, Theme theme);

/// A `<div>` with the frames, the script that plays them, and the first frame as a still image for
/// viewers that do not run scripts.
std::string to_html_player(const Frames& frames, const Figure& figure);

}  // namespace lifelab
