#include "interactive/timeline.hpp"

#include <algorithm>

namespace lifelab::interactive {
namespace {

/// Copying the world out of the engine to show progress, and weighing it as a keyframe, are each
/// done so seldom that they take a tenth of the time at most.
constexpr double work_per_overhead = 10;
constexpr double seconds_between_reports = 0.25;

}  // namespace

World Timeline::toward(const BigInt& target, const World& known, const std::stop_token& stop) {
  const World& keyframe = keyframes_.latest_at(target);
  const bool is_forward = known.generation() <= target;
  const World& nearest =
      is_forward && known.generation() > keyframe.generation() ? known : keyframe;
  // Going on with the present simulation beats starting anew from a later keyframe, because
  // HashLife keeps all the results that it has computed.
  const bool can_continue =
      simulation_ && simulation_->generation() <= target &&
      simulation_->generation() >= (is_forward ? known : keyframe).generation();
  if (!can_continue) {
    if (nearest.generation() == target) return nearest;
    simulation_.emplace(nearest, options_);
  }
  advance(target, stop);
  return stop.stop_requested() ? known : take_world();
}

void Timeline::advance(const BigInt& target, const std::stop_token& stop) {
  std::stop_source stop_or_report;
  const std::stop_callback relay{stop, [&] { stop_or_report.request_stop(); }};
  const double seconds = std::max(seconds_between_reports, work_per_overhead * take_world_seconds_);
  const Stopwatch stopwatch;
  BigInt done;
  simulation_->advance(target - simulation_->generation(), stop_or_report.get_token(),
                       [&](const Progress& progress) {
                         // Just after an engine's own step, stopping loses no work.
                         if (progress.done > done && stopwatch.seconds() > seconds)
                           stop_or_report.request_stop();
                         done = progress.done;
                       });
}

World Timeline::take_world() {
  const Stopwatch stopwatch;
  World world = simulation_->world();
  take_world_seconds_ = stopwatch.seconds();
  if (since_keyframe_.seconds() >= work_per_overhead * keyframe_seconds_) {
    since_keyframe_ = {};
    keyframes_.add(world);
    keyframe_seconds_ = since_keyframe_.seconds();
  }
  return world;
}

}  // namespace lifelab::interactive
