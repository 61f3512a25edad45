#pragma once

#include <string>

#include "render/frames.hpp"

namespace lifelab {

/// A `<div>` with the frames, the script that plays them, and the first frame as a still image for
/// viewers that do not run scripts.
std::string to_html_player(const Frames& frames, const Figure& figure);

}  // namespace lifelab
