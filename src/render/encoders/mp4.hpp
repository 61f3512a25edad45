// Video, encoded by the `ffmpeg` on `PATH`. The site must not call these: it has no processes.
#pragma once

#include <string>

#include "render/encoders/encoders.hpp"

namespace lifelab {

/// Throws `FileError`, with advice, if there is no `ffmpeg`.
void check_ffmpeg();

/// A video's sides must be even, so an odd one gets a pixel of background.
constexpr int video_side(int pixels) { return pixels + pixels % 2; }

/// Each frame of the video lasts `tick` seconds, and a `Frame` that lasts longer is repeated.
std::string to_mp4(const Frames& frames, const Figure& figure, const Layout& layout, double tick);

}  // namespace lifelab
