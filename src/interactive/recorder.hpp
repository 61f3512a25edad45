#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include <lifelab/history.hpp>

namespace lifelab::interactive {

struct Playback;
class Timeline;

/// Advances a player through every generation up to the target, to record ages and the trail.
class Recorder {
 public:
  /// A longer jump or step restarts the trail, this many generations before its end. So does going
  /// back.
  static constexpr int longest_trail_step = 1000;

  /// As `Timeline::toward`, but with `views` it returns no world before the target, since that
  /// would lack its history.
  std::optional<World> toward(const BigInt& target, const Playback& now,
                              const std::vector<View>& views, Timeline& timeline,
                              const std::stop_token& stop);

  /// One for each of the views, of the world that `toward` returned.
  [[nodiscard]] const std::vector<History>& histories() const { return histories_; }

 private:
  std::vector<History> histories_;
};

}  // namespace lifelab::interactive
