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
  /// The default window covers the whole run.
  ImageOptions image{};
  /// Generations between frames. The last generation always gets a frame.
  BigInt step = 1;
  /// Seconds per frame. A GIF stores hundredths of a second, from 0.02 to 655.35.
  double pause = 0.1;
  /// Moves the window with the pattern, so that a spaceship stays in view.
  bool follow = false;
  /// Shows the diff view after each frame but the last, for three quarters of the pause.
  bool diffs = false;
  /// Ends early once the world is stable and has completed one period.
  bool until_stable = false;
  SimulationOptions simulation{};

  /// The history of the first world, so that ages or the trail can start before the animation.
  std::optional<History> past{};
  /// Extra seconds for the first frame, so that viewers can see the start.
  double hold = 0;
};

struct Animation {
  Image image{};  ///< with the window of the first frame
  std::int64_t frames = 0;
  World last{};  ///< in the last frame
  /// With `until_stable`, the period if the world became stable.
  std::optional<BigInt> period{};
  /// What the last frame shows: `last` with its history, or its diff.
  Drawable last_drawn{};
};

/// A looping animation of `world` and the next `generations`. If stopped, it returns the frames
/// drawn so far, possibly none. Throws `Error`, with advice on shrinking it, if it would be too
/// large. Warns if the pause does not fit a GIF.
Animation animate(const World& world, const BigInt& generations, AnimationFormat format,
                  const AnimationOptions& options = {}, const Control& control = {});

/// Writes a `.gif`, `.html` or `.mp4` file atomically, or no file if there are no frames. The path
/// is checked before the work starts. MP4 needs `ffmpeg` on `PATH`, and throws `FileError` without.
Animation save_animation(const World& world, const BigInt& generations,
                         const std::filesystem::path& path, const AnimationOptions& options = {},
                         const Control& control = {});

/// Overloads for any sequence of worlds. `step` counts worlds, each diff compares with the next
/// world, and `until_stable` throws `Error`. If the later worlds are all at generation 0 or at the
/// first world's generation, they are numbered consecutively from the first.
Animation animate(std::span<const World> worlds, AnimationFormat format,
                  const AnimationOptions& options = {}, const Control& control = {});
Animation save_animation(std::span<const World> worlds, const std::filesystem::path& path,
                         const AnimationOptions& options = {}, const Control& control = {});

}  // namespace lifelab
