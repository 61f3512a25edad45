#include "interactive/timeline.hpp"

#include <algorithm>

namespace lifelab::interactive {
namespace {

/// Showing progress and keeping keyframes each get a tenth of the time at most.
constexpr double work_per_overhead = 10;
constexpr double seconds_between_reports = 0.25;

}  // namespace

World Timeline::toward(const BigInt& target, const World& known, const std::stop_token& stop) {
  const World& keyframe = keyframes_.latest_at(target);
  const bool is_forward = known.generation() <= target;
  const World& nearest =
      is_forward && known.generation() > keyframe.generation() ? known : keyframe;
  // A simulation that is on its way is worth more than a keyframe: HashLife has learnt from it.
  const bool is_on_its_way =
      simulation_ && simulation_->generation() <= target &&
      simulation_->generation() >= (is_forward ? known : keyframe).generation();
  if (!is_on_its_way) {
    if (nearest.generation() == target) return nearest;
    simulation_.emplace(nearest, options_);
  }
  advance(target, stop);
  return stop.stop_requested() ? known : hand_over();
}

void Timeline::advance(const BigInt& target, const std::stop_token& stop) {
  std::stop_source enough;
  const std::stop_callback relay{stop, [&] { enough.request_stop(); }};
  const double seconds = std::max(seconds_between_reports, work_per_overhead * hand_over_seconds_);
  const Stopwatch stopwatch;
  BigInt done;
  simulation_->advance(target - simulation_->generation(), enough.get_token(),
                       [&](const Progress& progress) {
                         // Just after an engine's own step, stopping loses no work.
                         if (progress.done > done && stopwatch.seconds() > seconds)
                           enough.request_stop();
                         done = progress.done;
                       });
}

World Timeline::hand_over() {
  const Stopwatch stopwatch;
  World world = simulation_->world();
  hand_over_seconds_ = stopwatch.seconds();
  if (since_keyframe_.seconds() >= work_per_overhead * keyframe_seconds_) {
    since_keyframe_ = {};
    keyframes_.add(world);
    keyframe_seconds_ = since_keyframe_.seconds();
  }
  return world;
}

}  // namespace lifelab::interactive
