// How a world becomes an image. A `Figure` is everything in the image except its cells: the window
// that framing.hpp chooses, the zoom, the palette and the caption. raster/ draws the cells into a
// `Raster`, and encoders/ writes both as a file. The `Frame`s of an animation share one figure.
#pragma once

#include <string>
#include <vector>

#include <lifelab/image.hpp>

#include "render/drawable.hpp"
#include "render/legend.hpp"
#include "render/palette.hpp"

namespace lifelab {

/// Thrown when a size limit is exceeded. A front end adds the names of its own options.
class TooLarge : public Error {
 public:
  using Error::Error;
};

/// Throws `TooLarge` if an image cannot have this size.
void check_pixels(const BigInt& width, const BigInt& height);

struct Figure {
  /// `window` overrides the one in `options`. Throws `Error` for bad options, and `TooLarge`.
  Figure(const Drawable& drawable, const Window& window, ImageFormat format,
         const ImageOptions& options);

  /// Of the window, in pixels.
  [[nodiscard]] int width() const { return columns * cell; }
  [[nodiscard]] int height() const { return rows * cell; }
  /// The image's alternative text.
  [[nodiscard]] std::string title(const std::string& status) const {
    return name.empty() ? status : name + ": " + status;
  }

  int zoom = 0;
  int columns = 0;  ///< of the raster
  int rows = 0;
  int cell = 0;  ///< image pixels per raster pixel, along a side
  bool lines = false;
  bool has_dots = false;  ///< on the live cells
  Palette colors;
  bool has_states;
  Ink blank;
  std::string name;  ///< printable, but not escaped
  bool has_title;    ///< `name` is a title, and is never truncated
  bool caption;
  std::vector<LegendEntry> legend{};
};

/// The window to draw, with a fallback for an empty world.
inline Window or_blank(const Window& window) {
  return window == Window{} ? Window{0, 0, 8, 8} : window;
}

/// The smallest cell width, in pixels, that has room for lines or a dot.
inline constexpr int least_dotted_cell = 4;

/// The pixels between a dot and each side of its cell.
constexpr int dot_margin(int cell) { return (cell + 1) / 3; }

}  // namespace lifelab
