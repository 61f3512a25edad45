#include "interactive/player.hpp"

#include <algorithm>
#include <utility>

#include "interactive/failure.hpp"
#include "interactive/timeline.hpp"
#include "render/drawable.hpp"
#include "support/machine.hpp"

namespace lifelab::interactive {
namespace {

constexpr std::size_t most_samples = 300;
constexpr double longest_pause = 1e6;  // so that the clock cannot overflow
/// Shorter than a display frame, so that panning never visibly stalls.
constexpr double slice_seconds = 0.01;

/// A player may be left running, so by default it uses less memory than a run does.
SimulationOptions with_memory(SimulationOptions options) {
  if (options.memory == 0) options.memory = usable_memory() / 4;
  return options;
}

}  // namespace

History Playback::history(View view) const {
  const auto kept = std::ranges::find(histories, view, &History::view);
  if (kept != histories.end()) return *kept;
  const bool is_known = !needs_history(view) || world.generation() == start.generation();
  return {world, is_known ? view : View::cells};
}

double history_budget(const SimulationOptions& options) {
  return std::min(static_cast<double>(options.memory) / 4, 0x1p28);
}

Player::Player(const World& world, const SimulationOptions& options,
               std::function<void()> on_change, Ticking ticking)
    : options_(with_memory(options)), on_change_(std::move(on_change)), ticking_(ticking) {
  const Simulation check{world, options_};  // throws if the engine cannot run this world
  replace(world, world);
  if (ticking == Ticking::own_thread)
    thread_ = std::jthread{[this](const std::stop_token& closing) { work(closing); }};
}

Player::~Player() { pause(); }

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
  now_.histories.clear();
  show(world);
}

void Player::set_views(std::vector<View> views) {
  std::erase_if(views, [](View view) { return !needs_history(view); });
  std::ranges::sort(views);
  views.erase(std::unique(views.begin(), views.end()), views.end());
  const std::scoped_lock lock{mutex_};
  if (views == views_) return;
  views_ = std::move(views);
  computation_.request_stop();
  wake_.notify_one();
}

void Player::adopt(const History& history) {
  const std::scoped_lock lock{mutex_};
  now_.histories = {history};
}

bool Player::has_work() const {
  const auto is_missing = [this](View view) { return now_.history(view).view() != view; };
  return now_.is_playing || now_.target ||
         (now_.failure.empty() && std::ranges::any_of(views_, is_missing));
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

void Player::show_result(const Result& result) {
  const World& world = *result.world;
  // Show progress toward a later generation, but not when going back, where it would confuse.
  if (world.generation() != result.target && world.generation() <= now_.world.generation()) return;
  show(world);
  now_.histories = result.histories;
  if (now_.target == now_.world.generation()) now_.target.reset();
  if (now_.is_playing && now_.end == now_.world.generation()) {
    now_.is_playing = false;
    now_.has_played_to_end = true;
  }
}

std::optional<Player::Result> Player::compute() {
  std::unique_lock lock{mutex_};
  if (!has_work()) return std::nullopt;
  const Playback before = now_;
  const std::vector<View> views = views_;
  Result result{.stop = (computation_ = {}).get_token(),
                .target = before.target.value_or(clamped_to_run(
                    before.world.generation() + (before.is_playing ? before.speed.step : 0)))};
  const std::chrono::duration<double> pause{std::min(before.speed.pause, longest_pause)};
  const auto due = shown_at_ + std::chrono::duration_cast<Clock::duration>(pause);
  const bool is_new_run = std::exchange(is_new_run_, false);
  lock.unlock();

  result.failure = failure_of([&] {
    // If this fails, the engine's memory is freed before the error message is allocated.
    std::unique_ptr<Timeline> timeline = std::move(timeline_);
    if (is_new_run || !timeline) {
      const auto slice =
          ticking_ == Ticking::by_caller ? std::optional{slice_seconds} : std::nullopt;
      timeline =
          std::make_unique<Timeline>(before.start, options_, history_budget(options_), slice);
    }
    result.world = timeline->toward(result.target, before, views, result.stop);
    result.histories = timeline->histories();
    timeline_ = std::move(timeline);
  });
  if (before.is_playing && result.world) result.due = due;
  return result;
}

std::optional<Player::Clock::time_point> Player::tick() {
  if (!result_) result_ = compute();
  if (!result_) return std::nullopt;
  const bool has_outcome = result_->world || !result_->failure.empty();
  World last;  // a large world takes a while to free, so that is done without the lock
  if (const std::scoped_lock lock{mutex_}; has_outcome && !result_->stop.stop_requested()) {
    if (Clock::now() < result_->due) return result_->due;
    last = now_.world;
    if (result_->world) {
      show_result(*result_);
    } else {
      interrupt();
      now_.failure = result_->failure;
    }
  }
  if (has_outcome) on_change_();
  result_.reset();
  return Clock::now();
}

void Player::work(const std::stop_token& closing) {
  while (!closing.stop_requested()) {
    const auto due = tick();
    std::unique_lock lock{mutex_};
    if (!due) {
      wake_.wait(lock, closing, [this] { return has_work(); });
    } else if (result_) {
      wake_.wait_until(lock, result_->stop, *due, [] { return false; });
    }
  }
}

}  // namespace lifelab::interactive
