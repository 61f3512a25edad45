// Rasters as rows of characters. A character is 2 by 4 pixels, like a braille pattern.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "interactive/camera.hpp"
#include "render/palette.hpp"
#include "render/raster/raster.hpp"

namespace lifelab::cli {

using interactive::Pixel;
using interactive::Viewport;

inline constexpr Pixel character_size{2, 4};
/// The sizes of a cell: a braille dot, a half block, or a symbol and a space.
inline constexpr int dot_size = 1;
inline constexpr int half_block_size = 2;
inline constexpr int text_size = 4;

class TerminalPainter {
 public:
  /// Dead and live cells use the terminal's own colors unless a theme or `colors` sets them. With
  /// `NO_COLOR` in the environment, all cells do.
  TerminalPainter(std::optional<Theme> theme, Colors colors, const Rule& rule);

  /// `raster` holds the marks of `viewport`, and `screen` is the size in pixels.
  [[nodiscard]] std::vector<std::string> rows(const Raster& raster, const Viewport& viewport,
                                              const Pixel& screen) const;
  /// The states in their colors, as many as fit into `columns`.
  [[nodiscard]] std::string legend_row(const World& world, int columns) const;

 private:
  struct Character {
    std::string text;
    Ink front = ink::live;
    Ink back = ink::dead;
    bool is_faint = false;
  };

  [[nodiscard]] Character text_mark(Ink ink) const;
  [[nodiscard]] Character half_blocks(Ink top, Ink bottom) const;
  [[nodiscard]] Character braille(const std::array<Ink, 8>& dots) const;
  [[nodiscard]] bool is_own(Ink ink) const;
  [[nodiscard]] std::string color_code(Ink ink, int layer) const;
  [[nodiscard]] std::string style_of(const Character& character) const;

  bool has_color_;
  bool has_true_color_;
  bool has_theme_;
  Rule rule_;
  Colors colors_;
  Palette palette_;
};

}  // namespace lifelab::cli
