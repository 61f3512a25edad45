#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include <lifelab/image.hpp>
#include <lifelab/simulation.hpp>

namespace lifelab {

/// HTML is a player in one `<div>`. It needs no network, and a page may hold several.
enum class AnimationFormat { gif, html };

struct AnimationOptions {
  /// The default window holds the whole run.
  ImageOptions image{};
  /// Generations from one frame to the next. The last generation always has a frame.
  BigInt step = 1;
  /// Seconds for each frame. A GIF counts in hundredths, from 0.02 to 655.35.
  double pause = 0.1;
  /// Moves the window with the pattern, so that a spaceship stays in view.
  bool follow = false;
  /// Puts the diff view after each frame but the last, for three quarters of the pause.
  bool diffs = false;
  /// Ends early once the world is stable and has gone through its period.
  bool until_stable = false;
  SimulationOptions simulation{};

  /// What led to the first world, if ages or the trail are to begin earlier than the animation.
  std::optional<History> past{};
};

struct Animation {
  Image image{};  ///< with the window of the first frame
  std::int64_t frames = 0;
  World last{};  ///< in the last frame
  /// With `until_stable`, the period if the world was seen to become stable.
  std::optional<BigInt> period{};
  /// What the last frame shows: `last` with its history, or its diff.
  Drawable last_drawn{};
};

/// A looping animation of `world` and the `generations` after it. After a stop it holds the frames
/// that were drawn by then, which may be none. Throws `Error` if it would be too large, and says
/// what would shrink it. Warns if a GIF cannot hold the pause.
Animation animate(const World& world, const BigInt& generations, AnimationFormat format,
                  const AnimationOptions& options = {}, const Control& control = {});

/// Writes a `.gif` or `.html` file, which appears whole, or not at all if there is no frame. The
/// path is checked before the work starts.
Animation save_animation(const World& world, const BigInt& generations,
                         const std::filesystem::path& path, const AnimationOptions& options = {},
                         const Control& control = {});

/// The same two for a sequence of worlds from anywhere. A `step` counts worlds, a diff is
/// with the next world, and `until_stable` throws `Error`. Worlds that do not count their
/// generations, being all at 0 or at the first one's, are numbered on from the first.
Animation animate(std::span<const World> worlds, AnimationFormat format,
                  const AnimationOptions& options = {}, const Control& control = {});
Animation save_animation(std::span<const World> worlds, const std::filesystem::path& path,
                         const AnimationOptions& options = {}, const Control& control = {});

}  // namespace lifelab
