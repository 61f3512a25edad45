#include "interactive/player.hpp"

#include <algorithm>
#include <utility>

#include "interactive/failure.hpp"
#include "interactive/timeline.hpp"
#include "support/machine.hpp"

namespace lifelab::interactive {
namespace {

constexpr std::size_t most_samples = 300;
constexpr double longest_pause = 1e6;  // so that the clock cannot overflow

/// A player may be left running, so by default it takes less of the machine than a run does.
SimulationOptions with_memory(SimulationOptions options) {
  if (options.memory == 0) options.memory = usable_memory() / 4;
  return options;
}

}  // namespace

double history_budget(const SimulationOptions& options) {
  return std::min(static_cast<double>(options.memory) / 4, 0x1p28);
}

Player::Player(const World& world, const SimulationOptions& options,
               std::function<void()> on_change)
    : options_(with_memory(options)), on_change_(std::move(on_change)) {
  const Simulation refuses_a_wrong_engine{world, options_};
  replace(world, world);
  thread_ = std::jthread{[this](const std::stop_token& closing) { work(closing); }};
}

Playback Player::playback() const {
  const std::scoped_lock lock{mutex_};
  return now_;
}

std::deque<PopulationSample> Player::populations() const {
  const std::scoped_lock lock{mutex_};
  return populations_;
}

void Player::play() {
  const std::scoped_lock lock{mutex_};
  if (now_.is_playing) return;
  interrupt();
  now_.is_playing = true;
}

void Player::pause() {
  const std::scoped_lock lock{mutex_};
  interrupt();
}

void Player::set_speed(const Speed& speed) {
  const std::scoped_lock lock{mutex_};
  now_.speed = speed;
  if (now_.is_playing) computation_.request_stop();
}

void Player::step() { step_by(1); }

void Player::step_back() { step_by(-1); }

void Player::step_by(int direction) {
  const std::scoped_lock lock{mutex_};
  // While a key is held down its steps add up. If each cancelled the last, none might ever end.
  if (!is_stepping_) interrupt();
  is_stepping_ = true;
  set_target(now_.target.value_or(now_.world.generation()) + direction * now_.speed.step);
}

void Player::go_to(const BigInt& generation) {
  const std::scoped_lock lock{mutex_};
  interrupt();
  set_target(generation);
}

void Player::end_at(const BigInt& generation) {
  const std::scoped_lock lock{mutex_};
  now_.end = clamped_to_run(generation);
  computation_.request_stop();
  if (now_.is_playing) return;
  if (now_.target || now_.world.generation() > now_.end)
    set_target(now_.target.value_or(*now_.end));
}

void Player::replace(const World& start, const World& world) {
  const std::scoped_lock lock{mutex_};
  interrupt();
  now_.start = start;
  ++now_.run;
  is_new_run_ = true;
  populations_.clear();
  show(world);
}

void Player::interrupt() {
  computation_.request_stop();
  now_.is_playing = now_.has_played_to_end = is_stepping_ = false;
  now_.target.reset();
  now_.failure.clear();
  wake_.notify_one();
}

void Player::set_target(const BigInt& generation) {
  now_.target = clamped_to_run(generation);
  wake_.notify_one();
}

BigInt Player::clamped_to_run(const BigInt& generation) const {
  return std::max(now_.start.generation(), std::min(generation, now_.end.value_or(generation)));
}

void Player::show(World world) {
  while (!populations_.empty() && populations_.back().generation >= world.generation())
    populations_.pop_back();
  // Nothing is known of the generations that a jump passes over.
  const bool is_jump = now_.target && !is_stepping_;
  if (is_jump && !populations_.empty() && populations_.back().generation + 1 != world.generation())
    populations_.clear();
  populations_.push_back({world.generation(), world.population()});
  if (populations_.size() > most_samples) populations_.pop_front();
  now_.world = std::move(world);
  shown_at_ = Clock::now();
}

void Player::show_result(World world, const BigInt& target) {
  // On the way to a later generation the progress is shown; on the way back it would confuse.
  if (world.generation() != target && world.generation() <= now_.world.generation()) return;
  show(std::move(world));
  if (now_.target == now_.world.generation()) now_.target.reset();
  if (now_.is_playing && now_.end == now_.world.generation()) {
    now_.is_playing = false;
    now_.has_played_to_end = true;
  }
}

void Player::work(const std::stop_token& closing) {
  std::optional<Timeline> timeline;
  std::unique_lock lock{mutex_};
  while (wake_.wait(lock, closing, [this] { return now_.is_playing || now_.target; })) {
    Playback before = now_;
    const BigInt target =
        before.target.value_or(clamped_to_run(before.world.generation() + before.speed.step));
    const bool is_new_run = std::exchange(is_new_run_, false);
    const std::stop_token stop = (computation_ = {}).get_token();
    lock.unlock();

    World reached;
    const std::string failure = failure_of([&] {
      if (is_new_run) timeline.emplace(before.start, options_, history_budget(options_));
      reached = timeline->toward(target, before.world, stop);
    });

    lock.lock();
    if (before.is_playing && failure.empty()) {
      const std::chrono::duration<double> pause{std::min(before.speed.pause, longest_pause)};
      wake_.wait_until(lock, stop, shown_at_ + std::chrono::duration_cast<Clock::duration>(pause),
                       [] { return false; });
    }
    is_new_run_ |= !failure.empty();  // a new timeline frees the failed engine's memory
    if (!stop.stop_requested()) {
      if (failure.empty()) {
        show_result(std::move(reached), target);
      } else {
        interrupt();
        now_.failure = failure;
      }
    }
    lock.unlock();
    on_change_();
    before = {};  // a large world takes a while to free, so do that without the lock
    lock.lock();
  }
}

}  // namespace lifelab::interactive
