#pragma once

#include <string>

#include "render/encoders/layout.hpp"
#include "render/frames.hpp"

namespace lifelab {

/// The nearest delay that a GIF holds and that browsers obey: they take less than 2 for 10.
int gif_hundredths(double seconds);

/// A GIF that loops for ever. A frame holds only the rectangle that has changed.
std::string to_gif(const Frames& frames, const Figure& figure, const Layout& layout);

}  // namespace lifelab
