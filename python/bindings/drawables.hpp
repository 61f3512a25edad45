// The arguments that the drawing functions share.
#pragma once

#include <lifelab/image.hpp>

#include "cells.hpp"

namespace lifelab::python {

/// What a user asks to see.
struct Subject {
  /// The window to draw when the user asks for `given`.
  [[nodiscard]] std::optional<Window> window(const std::optional<Window>& given) const {
    return given ? from_corner(corner, given) : default_window;
  }

  Drawable drawable;
  Offset corner{};
  std::optional<Window> default_window{};
  bool is_difference = false;
};

LIFELAB_CONVERSION(Colors, "lifelab._types.Colors", "");
LIFELAB_CONVERSION(Subject,
                   "lifelab._types.Cells | lifelab._records.Diff | lifelab._records.Difference",
                   "");
LIFELAB_CONVERSION(Diff, "", "lifelab._records.Diff");

/// What to draw of `given`, `after` generations later. Throws `Error` if the view needs the history
/// of a world that has been run.
Drawable drawn_after(const Drawable& given, View view, const std::optional<BigInt>& after);

inline constexpr auto rule_name = const_name("Rule | str");
inline constexpr auto grid_name = const_name("Grid | str");

}  // namespace lifelab::python
