#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/picture.hpp>

namespace lifelab {

enum class Theme {
  light,
  dark,
  accessible,  ///< colors that are distinct with color blindness and in grayscale
};

/// `light`, `dark` or `accessible`.
std::string_view to_string(Theme theme);

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const Color&, const Color&) = default;
};

/// Custom colors. Unset colors, and the caption's color, come from the theme.
struct Colors {
  std::optional<Color> live{};
  std::optional<Color> dead{};
  std::optional<Color> birth{};
  std::optional<Color> death{};
  std::optional<Color> trail{};
  std::optional<Color> lines{};
  std::optional<Color> outside{};  ///< beyond the grid's edges
  /// For 0, 1, 2 … live neighbors. The last one is also used for all higher counts.
  std::vector<Color> neighbors{};
  /// From newborn to oldest. Ages in between are interpolated.
  std::vector<Color> age{};
  /// Overrides the rule's colors for states 0, 1, 2 … Later states keep the rule's colors.
  /// A picture has 111 colors for the states from 2 up, so with over 113 states, consecutive ones
  /// share a color. Those of a rule's `@COLORS` stay exact if at most 110 are distinct.
  std::vector<Color> states{};
};

/// SVG is one `<svg>` element and HTML one `<div>`, so both can be embedded in a page.
enum class ImageFormat { png, svg, html };

struct ImageOptions {
  /// Defaults to the whole grid if it is finite, or else the smallest window that shows everything.
  std::optional<Window> window{};
  View view = View::cells;
  Theme theme = Theme::light;
  /// The width of a cell in pixels. 0 picks the largest that fits `size`, up to 32. If even 1 is
  /// too large, each pixel covers a square 2, 4, 8 … cells wide and is shaded by its density.
  int cell_size = 0;
  /// The maximum width and height of the window in pixels, when `cell_size` is 0.
  int size = 1024;
  /// Draws grid lines if cells are at least 4 pixels wide. The image's size does not change.
  bool lines = false;
  /// Below the window: the pattern's name, its generation and its population.
  bool caption = false;
  /// Below the window: what each color means.
  bool legend = false;
  /// Replaces the name in the caption. A nonempty title turns the caption on.
  std::string title{};
  Colors colors{};
  /// In the neighbors view, draws a dot on each live cell, if cells are at least 4 pixels wide.
  bool mark_live = false;
  /// For the diff of a `Difference`: the caption and the legend call births "extra" and deaths
  /// "missing".
  bool as_mistakes = false;
};

struct Image {
  std::string bytes{};  ///< the contents of the image file
  int width = 0;        ///< in pixels, with caption and legend
  int height = 0;
  Window window{};
  BigInt scale = 1;  ///< the width of a pixel in cells; 1 unless zoomed out
};

/// Throws `Error`, with advice on shrinking the image, if it would be too large.
Image image(const Drawable& drawable, ImageFormat format, const ImageOptions& options = {});

/// Writes a `.png`, `.svg` or `.html` file atomically.
Image save_image(const Drawable& drawable, const std::filesystem::path& path,
                 const ImageOptions& options = {});

/// One of several pictures in an image.
struct Panel {
  Drawable drawable{};
  ImageOptions options{};
};

/// Overloads for up to 100 pictures side by side; more than 4 are wrapped into rows. Those that
/// leave `cell_size` at 0 get the same size, unless they are zoomed out. The result has the first
/// one's `window` and `scale`.
Image image(std::span<const Panel> panels, ImageFormat format);
Image save_image(std::span<const Panel> panels, const std::filesystem::path& path);

}  // namespace lifelab
