#pragma once

#include <optional>
#include <stop_token>

#include "engine/driver.hpp"
#include "interactive/keyframes.hpp"
#include "interactive/player.hpp"
#include "support/stopwatch.hpp"

namespace lifelab::interactive {

/// Random access to the generations of one run. Use it from one thread at a time.
class Timeline {
 public:
  /// With `slice`, each call runs for only about that many seconds.
  Timeline(const World& start, const SimulationOptions& options, double keyframe_budget,
           std::optional<double> slice = {})
      : options_(options), slice_(slice), keyframes_(start, keyframe_budget) {}

  /// The world at `target`. If that takes long it returns an earlier one, and after a stop or at
  /// the end of a slice it returns nothing. The next call resumes from there. With `views` it steps
  /// through each generation to record ages and the trail, and returns no world before the target.
  std::optional<World> toward(const BigInt& target, const Playback& now,
                              const std::vector<View>& views, const std::stop_token& stop);
  /// One for each of the views, of the world that `toward` returned.
  [[nodiscard]] const std::vector<History>& histories() const { return histories_; }

 private:
  /// `toward` without histories, given the `known` world at some generation.
  std::optional<World> world_toward(const BigInt& target, const World& known,
                                    const std::stop_token& stop);
  /// Returns whether it has a world to show.
  bool advance(const BigInt& target, const std::stop_token& stop);
  World take_world();

  SimulationOptions options_;
  std::optional<double> slice_;
  Keyframes keyframes_;
  std::vector<History> histories_;
  std::optional<Driver> driver_;
  double unreported_seconds_ = 0;
  double take_world_seconds_ = 0;
  double keyframe_seconds_ = 0;
  Stopwatch since_keyframe_;
};

}  // namespace lifelab::interactive
