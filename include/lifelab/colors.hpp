// Parses colors from text. `Color` and `Colors` are in image.hpp.
#pragma once

#include <span>
#include <string_view>

#include <lifelab/image.hpp>

namespace lifelab {

/// Reads `#rrggbb` or `#rgb`, with or without the `#`, or a CSS name such as `steelblue`. Throws
/// `Error`.
Color color_named(std::string_view text);

/// Sets the field of `colors` called `name`. Throws `Error` if there is no such field, or if it
/// cannot hold that many colors.
void set_colors(Colors& colors, std::string_view name, std::span<const Color> values);

}  // namespace lifelab
