#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <lifelab/diff.hpp>
#include <lifelab/history.hpp>

namespace lifelab {

/// Parses a picture such as ".@.\n..@\n@@@", with its first mark at `offset`. Live marks are
/// `@ O o * X x # 1 █` and dead ones `. 0 - _`. Spaces are padding if a dead mark is in use, and
/// dead cells if not. Throws `ParseError` on any other character.
World shape(std::string_view picture, const Offset& offset = {});

/// `text` written in cells, from (0, 0), in a font of 5×7 cells. Letters are 6 cells apart and
/// lines 10, and accents are dropped. Throws `Error` for a character that the font lacks.
World lettering(std::string_view text);

/// A `Diff` is drawn in the diff view, and a `History` in the view it was made for. Asking either
/// for a view other than that one or the default throws `Error`.
using Drawable = std::variant<World, Diff, History>;

struct PictureOptions {
  /// Defaults to the whole grid if it is finite, or else the smallest window that shows everything.
  std::optional<Window> window{};
  View view = View::cells;
  /// The marks for live and dead cells, and the separator between cells in a row.
  std::string live = "@";
  std::string empty = ".";
  std::string pad = " ";
  /// In the neighbors view, prefixes a live cell's count with `live`, and other counts with spaces.
  bool mark_live = false;
};

/// The cells as rows of marks, with a newline between rows: `@` and `.`, digits for neighbors and
/// for ages below 10, `-` for a trail, and in a diff `+` for a birth and `,` for a death. Under a
/// rule with more than two states, cells have their RLE letters, from `A` for state 1. Throws
/// `Error` if the window holds more than 2^28 cells.
std::string picture(const Drawable& drawable, const PictureOptions& options = {});

/// Shorthand for the two commonest options, for a `Drawable` or a `Board`.
std::string picture(const auto& drawn, View view) {
  return picture(drawn, PictureOptions{.view = view});
}
std::string picture(const auto& drawn, const Window& window, View view = View::cells) {
  return picture(drawn, PictureOptions{.window = window, .view = view});
}

/// The whole grid if it is finite, or else the smallest window that shows everything. For a diff
/// between two finite grids, it covers both.
Window default_window(const Drawable& drawable, View view = View::cells);

/// A line with the generation and the population, then a picture at most `most_marks` wide and
/// high. If necessary, each mark covers a square 2, 4, 8 … cells wide.
std::string overview(const Drawable& drawable, const PictureOptions& options = {},
                     int most_marks = 64);

}  // namespace lifelab
