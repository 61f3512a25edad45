#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include <lifelab/diff.hpp>
#include <lifelab/history.hpp>

namespace lifelab {

/// The world that a picture such as ".@.\n..@\n@@@" shows, with its first mark at `offset`.
/// Live marks are `@ O o * X x # 1 █` and dead ones `. 0 - _`. Spaces are padding if a dead mark
/// is in use, and dead cells if not. Throws `ParseError` on any other character.
World shape(std::string_view picture, const Offset& offset = {});

/// A `Diff` is drawn in the diff view, and a `History` in its own. Options that ask them for any
/// other view than that, or the default, throw `Error`.
using Drawable = std::variant<World, Diff, History>;

struct PictureOptions {
  /// By default all of a finite grid, or else the least window that holds all there is to see.
  std::optional<Window> window{};
  View view = View::cells;
  /// The marks of a live cell and of a dead one, and what stands between the cells of a row.
  std::string live = "@";
  std::string empty = ".";
  std::string pad = " ";
  /// In the neighbors view, `live` before the count of each live cell, and spaces before the rest.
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

/// All of a finite grid, or else the smallest window that holds all there is to see. A diff across
/// two finite grids has all of both.
Window default_window(const Drawable& drawable, View view = View::cells);

/// A line with the generation and the population, and then a picture of at most `most_marks` a
/// side. If need be, each mark stands for 2, 4, 8 … cells a side.
std::string overview(const Drawable& drawable, const PictureOptions& options = {},
                     int most_marks = 64);

}  // namespace lifelab
