#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/picture.hpp>

namespace lifelab {

enum class Theme {
  light,
  dark,
  accessible,  ///< colors that stay apart under color blindness and in gray
};

/// `light`, `dark` or `accessible`.
std::string_view to_string(Theme theme);

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const Color&, const Color&) = default;
};

/// Colors of one's own. Those that are left out, and the caption's, are the theme's.
struct Colors {
  std::optional<Color> live{};
  std::optional<Color> dead{};
  std::optional<Color> birth{};
  std::optional<Color> death{};
  std::optional<Color> trail{};
  std::optional<Color> lines{};
  std::optional<Color> outside{};  ///< beyond the grid's edges
  /// For 0, 1, 2 … live neighbors. The last one also stands for all higher counts.
  std::vector<Color> neighbors{};
  /// From the newborn to the oldest. The ages between two of them are blends.
  std::vector<Color> age{};
  /// For states 0, 1, 2 … instead of the rule's colors. Those left out stay the rule's.
  std::vector<Color> states{};
};

/// SVG is one `<svg>` element and HTML one `<div>`, so both can stand inside a page.
enum class ImageFormat { png, svg, html };

struct ImageOptions {
  /// By default all of a finite grid, or else the least window that holds all there is to see.
  std::optional<Window> window{};
  View view = View::cells;
  Theme theme = Theme::light;
  /// Pixels along the side of a cell. 0 is as many as fit `size`, up to 32; if not even one does,
  /// each pixel stands for 2, 4, 8 … cells a side and is shaded by their density.
  int cell_size = 0;
  /// The most pixels along a side of the window when `cell_size` is 0.
  int size = 1024;
  /// Lines between cells that have at least 4 pixels a side. They do not change the image's size.
  bool lines = false;
  /// Below the window: the pattern's name, its generation and its population.
  bool caption = false;
  /// Below the window: what each color means.
  bool legend = false;
  /// Words for the caption instead of the name. If there are any, there is a caption.
  std::string title{};
  Colors colors{};
  /// In the neighbors view, a dot on each live cell that has at least 4 pixels a side.
  bool mark_live = false;
};

struct Image {
  std::string bytes{};  ///< what its file holds
  int width = 0;        ///< in pixels, with caption and legend
  int height = 0;
  Window window{};
  BigInt scale = 1;  ///< cells along the side of a pixel; 1 unless it is zoomed out
};

/// Throws `Error` if the image would be too large, and says what would shrink it.
Image image(const Drawable& drawable, ImageFormat format, const ImageOptions& options = {});

/// Writes a `.png`, `.svg` or `.html` file, which appears whole or not at all.
Image save_image(const Drawable& drawable, const std::filesystem::path& path,
                 const ImageOptions& options = {});

}  // namespace lifelab
