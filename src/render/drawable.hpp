// What a picture needs to know about each kind of `Drawable`.
#pragma once

#include <string>

#include <lifelab/image.hpp>

namespace lifelab {

constexpr bool needs_history(View view) { return view == View::age || view == View::trail; }

/// The view to draw when the options ask for `asked`. Throws `Error` if they conflict.
View view_of(const Drawable& drawable, View asked);

/// The world whose name, rule and grid the picture has. For a diff across grids of different
/// sizes it lies on the plane.
World world_of(const Drawable& drawable);

/// The diff view of a multi-state world: the changes to its live cells in the next generation, or
/// under a rule table the changes to any state.
Diff next_diff(const World& world);

/// `Generation G, Population P`. Numbers of more than 20 digits are abbreviated, as in `1.234e56`.
std::string status_line(const BigInt& generation, const BigInt& population);
/// For a diff it is `Generation F to G, Births B, Deaths D`, or `as_mistakes`, it is
/// `Generation G, Missing D, Extra B`.
std::string status_line(const Drawable& drawable, bool as_mistakes = false);

/// A number of more than 20 digits is abbreviated.
std::string brief_number(const BigInt& number);

}  // namespace lifelab
