#pragma once

#include <string>

#include "render/encoders/layout.hpp"
#include "render/frames.hpp"

namespace lifelab {

/// The nearest delay that a GIF can hold, in hundredths of a second. It is at least 2, because
/// browsers play a shorter one as 10.
int gif_hundredths(double seconds);

/// A GIF that loops for ever. A frame holds only the rectangle that has changed.
std::string to_gif(const Frames& frames, const Figure& figure, const Layout& layout);

}  // namespace lifelab
