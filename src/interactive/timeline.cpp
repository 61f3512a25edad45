#include "interactive/timeline.hpp"

#include <algorithm>

namespace lifelab::interactive {
namespace {

/// Copying the world out of the engine to show progress, and measuring it as a keyframe, are each
/// throttled to at most a tenth of the time.
constexpr double work_per_overhead = 10;
constexpr double seconds_between_reports = 0.25;

}  // namespace

std::optional<World> Timeline::toward(const BigInt& target, const Playback& now,
                                      const std::vector<View>& views, const std::stop_token& stop) {
  constexpr double seconds_per_call = 0.01;  // a browser has other work on the same thread
  // A longer jump or step restarts the trail, this many generations before its end. So does going
  // back.
  constexpr int longest_trail_step = 1000;
  if (views.empty()) {
    histories_.clear();
    return world_toward(target, now.world, stop);
  }
  const auto back_by = [&](int generations) {
    return std::max(now.start.generation(), target - generations);
  };
  const BigInt ages_from = back_by(History::greatest_age - 1);
  const BigInt from =
      std::ranges::count(views, View::trail) != 0 ? back_by(longest_trail_step) : ages_from;
  // A history is reusable if it began early enough for exact ages, and is close to the target.
  const auto is_reusable = [&](const std::vector<History>& histories) {
    if (!std::ranges::equal(histories, views, {}, &History::view)) return false;
    const BigInt& reached = histories.front().world().generation();
    return histories.front().since() <= ages_from && from <= reached && reached <= target;
  };
  if (!is_reusable(histories_)) histories_ = now.histories;
  if (!is_reusable(histories_)) {
    histories_.clear();
    const auto first = world_toward(from, now.world, stop);
    if (!first || first->generation() != from) return std::nullopt;
    for (const View view : views) histories_.emplace_back(*first, view);
  }
  for (const Stopwatch stopwatch; stopwatch.seconds() < seconds_per_call;) {
    const World world = histories_.front().world();
    if (world.generation() == target) return world;
    const auto next = world_toward(world.generation() + 1, world, stop);
    if (!next) break;
    for (History& history : histories_) history.add(*next);
  }
  return std::nullopt;
}

std::optional<World> Timeline::world_toward(const BigInt& target, const World& known,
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
