// Frames go from the simulation to a writer one at a time, and are never all in memory.
#pragma once

#include <functional>
#include <string>

#include <fmt/core.h>

#include "render/figure.hpp"
#include "render/raster/raster.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {

struct Frame {
  Raster cells;
  std::string status;
  double seconds;
};

using FrameHandler = std::function<void(Frame)>;
/// Calls its argument with each frame in turn.
using Frames = std::function<void(const FrameHandler&)>;

inline void check_animation_bytes(std::size_t bytes) {
  if (bytes <= limits::animation_bytes) return;
  throw TooLarge(
      fmt::format("the animation has passed the limit of {}; choose fewer frames or a smaller size",
                  describe_bytes(limits::animation_bytes)));
}

}  // namespace lifelab
