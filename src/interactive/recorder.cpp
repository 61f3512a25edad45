#include "interactive/recorder.hpp"

#include <algorithm>

#include "interactive/player.hpp"
#include "interactive/timeline.hpp"
#include "support/stopwatch.hpp"

namespace lifelab::interactive {

std::optional<World> Recorder::toward(const BigInt& target, const Playback& now,
                                      const std::vector<View>& views, Timeline& timeline,
                                      const std::stop_token& stop) {
  constexpr double seconds_per_call = 0.01;  // a browser has other work on the same thread
  if (views.empty()) {
    histories_.clear();
    return timeline.toward(target, now.world, stop);
  }
  const auto back_by = [&](int generations) {
    return std::max(now.start.generation(), target - generations);
  };
  const BigInt ages_from = back_by(History::greatest_age - 1);
  const BigInt from =
      std::ranges::count(views, View::trail) != 0 ? back_by(longest_trail_step) : ages_from;
  // A history is reusable if it began early enough for exact ages, and is close to the target.
  const auto can_go_on = [&](const std::vector<History>& histories) {
    if (!std::ranges::equal(histories, views, {}, &History::view)) return false;
    const BigInt& reached = histories.front().world().generation();
    return histories.front().since() <= ages_from && from <= reached && reached <= target;
  };
  if (!can_go_on(histories_)) histories_ = now.histories;
  if (!can_go_on(histories_)) {
    histories_.clear();
    const auto first = timeline.toward(from, now.world, stop);
    if (!first || first->generation() != from) return std::nullopt;
    for (const View view : views) histories_.emplace_back(*first, view);
  }
  for (const Stopwatch stopwatch; stopwatch.seconds() < seconds_per_call;) {
    const World world = histories_.front().world();
    if (world.generation() == target) return world;
    const auto next = timeline.toward(world.generation() + 1, world, stop);
    if (!next) break;
    for (History& history : histories_) history.add(*next);
  }
  return std::nullopt;
}

}  // namespace lifelab::interactive
