// What a picture needs to know about each kind of `Drawable`.
#pragma once

#include <string>

#include <lifelab/image.hpp>

namespace lifelab {

constexpr bool needs_history(View view) { return view == View::age || view == View::trail; }

/// The view in which it is drawn when the options say `asked`. Throws `Error` if they clash.
View view_of(const Drawable& drawable, View asked);

/// The world whose name, rule and grid the picture has. For a diff across grids of different
/// sizes it lies on the plane.
World world_of(const Drawable& drawable);

/// What the diff view shows of a world with states: the changes of its live cells in the next
/// generation, or under a table those of any state.
Diff next_diff(const World& world);

/// `Generation G, Population P`. Numbers of more than 20 digits are cut short, as in `1.234e56`.
std::string status_line(const BigInt& generation, const BigInt& population);
/// For a diff it is `Generation F to G, Births B, Deaths D`.
std::string status_line(const Drawable& drawable);

/// A number of more than 20 digits is cut short.
std::string brief_number(const BigInt& number);

}  // namespace lifelab
