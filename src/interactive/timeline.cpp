#include "interactive/timeline.hpp"

#include <algorithm>

namespace lifelab::interactive {
namespace {

/// Copying the world out of the engine to show progress, and measuring it as a keyframe, are each
/// throttled to at most a tenth of the time.
constexpr double work_per_overhead = 10;
constexpr double seconds_between_reports = 0.25;

}  // namespace

std::optional<World> Timeline::toward(const BigInt& target, const World& known,
                                      const std::stop_token& stop) {
  const World& keyframe = keyframes_.latest_at(target);
  const bool is_forward = known.generation() <= target;
  const World& nearest =
      is_forward && known.generation() > keyframe.generation() ? known : keyframe;
  // Continuing the current simulation beats restarting from a later keyframe, because HashLife
  // keeps all the results that it has computed.
  const bool can_continue = driver_ && driver_->generation() <= target &&
                            driver_->generation() >= (is_forward ? known : keyframe).generation();
  if (!can_continue) {
    if (nearest.generation() == target) return nearest;
    driver_.emplace(nearest, options_, slice_.has_value());
  }
  if (!advance(target, stop) || stop.stop_requested()) return std::nullopt;
  return take_world();
}

bool Timeline::advance(const BigInt& target, const std::stop_token& stop) {
  if (driver_->generation() == target) return true;
  const double seconds_to_report =
      std::max(seconds_between_reports, work_per_overhead * take_world_seconds_) -
      unreported_seconds_;
  const Stopwatch stopwatch;
  Chooser& engine = driver_->chooser();
  BigInt reached = engine.generation();
  bool is_report_due = false;
  engine.advance_to(reached + (target - driver_->generation()), [&](const BigInt& generation) {
    const double seconds = stopwatch.seconds();
    // Just after an engine's own step, stopping loses no work.
    is_report_due |= generation > reached && seconds > seconds_to_report;
    reached = generation;
    return !is_report_due && !stop.stop_requested() && !(slice_ && seconds > *slice_);
  });
  unreported_seconds_ += stopwatch.seconds();
  return is_report_due || driver_->generation() == target;
}

World Timeline::take_world() {
  const Stopwatch stopwatch;
  World world = driver_->world();
  unreported_seconds_ = 0;
  take_world_seconds_ = stopwatch.seconds();
  if (since_keyframe_.seconds() >= work_per_overhead * keyframe_seconds_) {
    since_keyframe_ = {};
    keyframes_.add(world);
    keyframe_seconds_ = since_keyframe_.seconds();
  }
  return world;
}

}  // namespace lifelab::interactive
