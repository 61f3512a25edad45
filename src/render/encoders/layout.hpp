// Where the window, the caption and the legend lie in a PNG, GIF or SVG image.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/figure.hpp"

namespace lifelab {

struct Layout {
  /// Leaves room for a status line of up to `status_length` characters.
  Layout(const Figure& figure, std::size_t status_length);

  /// A line of text, with its top-left corner.
  struct Label {
    int x;
    int y;
    std::string text;
  };
  /// A square of the legend, with a border of one dot.
  struct Swatch {
    int x;
    int y;
    Ink ink;
  };

  /// The name, the status line and the words of the legend.
  [[nodiscard]] std::vector<Label> labels(const std::string& status) const;
  [[nodiscard]] int swatch_side() const;

  int width = 0;  ///< more than the window's if the caption needs it
  int height = 0;
  int left = 0;   ///< of the window, which is at the top
  int scale = 0;  ///< the width of one font dot in pixels
  std::vector<Swatch> swatches;

 private:
  std::vector<Label> labels_;
  std::optional<Label> status_;
};

}  // namespace lifelab
