#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <lifelab/history.hpp>
#include <lifelab/simulation.hpp>

#include "interactive/speed.hpp"

namespace lifelab::interactive {

/// What a player shows and does at one moment.
struct Playback {
  World start{};  ///< the earliest generation that it can go back to
  World world{};
  int run = 0;  ///< incremented when the world is replaced, not when it advances
  bool is_playing = false;
  Speed speed{};
  std::optional<BigInt> target{};  ///< the destination of a step or jump in progress
  std::optional<BigInt> end{};     ///< the last generation, if there is one
  bool has_played_to_end = false;
  std::string failure{};             ///< why it last stopped by itself, such as for lack of memory
  std::vector<History> histories{};  ///< of `world`, for the views that need one

  /// What to draw for a view. Until its history has been computed, that is the plain cells.
  [[nodiscard]] History history(View view) const;

  /// Whether there is something to pause. A step of one generation does not count, or the Play
  /// button would flicker on every step.
  [[nodiscard]] bool is_running() const {
    return is_playing || (target && (*target - world.generation()).bit_width() > 1);
  }
};

struct PopulationSample {
  BigInt generation;
  BigInt population;
};

class Timeline;

/// Who calls `Player::tick`.
enum class Ticking {
  own_thread,
  by_caller,  ///< for a browser, which has no threads; each tick then takes only a slice of time
};

/// Plays a world forward and back. The generations are computed in `tick`, so every other call
/// returns at once, and any thread may make it.
class Player {
 public:
  using Clock = std::chrono::steady_clock;

  /// `on_change` is called by a tick that has changed the playback.
  Player(const World& world, const SimulationOptions& options, std::function<void()> on_change,
         Ticking ticking = Ticking::own_thread);
  ~Player();

  /// Computes or shows the next generation, and returns when to call it again. If it returns no
  /// time, there is nothing to do until another function is called.
  std::optional<Clock::time_point> tick();

  /// The options, including the memory limit that it gives an engine.
  [[nodiscard]] const SimulationOptions& options() const { return options_; }
  [[nodiscard]] Playback playback() const;
  /// The latest generations that were shown, in ascending order. A jump clears the list.
  [[nodiscard]] std::deque<PopulationSample> populations() const;

  void play();
  /// Stays at the generation shown, and cancels any step in progress.
  void pause();
  void play_or_pause() { playback().is_running() ? pause() : play(); }
  void set_speed(const Speed& speed);
  void faster() { set_speed(playback().speed.faster()); }
  void slower() { set_speed(playback().speed.slower()); }
  /// These pause, and move by the speed's step.
  void step() { step_by(1); }
  void step_back() { step_by(-1); }
  /// Pauses and jumps to `generation`, clamped to the start and the end.
  void go_to(const BigInt& generation);
  void reset() { go_to(playback().start.generation()); }
  /// Moves the end earlier, and goes back to it if playback has passed it.
  void end_at(const BigInt& generation);
  /// Pauses and shows `world`, which is a generation of `start`.
  void replace(const World& start, const World& world);
  /// From now on the playback has the histories that these views need.
  void set_views(std::vector<View> views);
  /// Adopts a history of the current world that another player has computed.
  void adopt(const History& history);

 private:
  /// A generation that has been computed, or the failure to do so.
  struct Result {
    std::stop_token stop;  ///< once this is stopped, the result is no longer wanted
    BigInt target;
    std::optional<World> world{};
    std::vector<History> histories{};
    std::string failure{};
    Clock::time_point due{};  ///< when to show it
  };

  void step_by(int direction);
  /// Stops playing, and cancels any step or jump. This and the next five need the mutex locked.
  void interrupt();
  void set_target(const BigInt& generation);
  [[nodiscard]] BigInt clamped_to_run(const BigInt& generation) const;
  [[nodiscard]] bool has_work() const;
  void show(World world);
  void show_result(const Result& result);
  std::optional<Result> compute();
  void work(const std::stop_token& closing);

  SimulationOptions options_;
  std::function<void()> on_change_;
  Ticking ticking_;

  std::unique_ptr<Timeline> timeline_;  // these two belong to the thread that ticks
  std::optional<Result> result_;

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  Playback now_;
  std::vector<View> views_;
  std::deque<PopulationSample> populations_;
  Clock::time_point shown_at_;
  bool is_new_run_ = true;
  bool is_stepping_ = false;      ///< the target comes from steps, which add up
  std::stop_source computation_;  ///< stops what is being computed now
  std::jthread thread_;           // last, so that it is joined first
};

/// The memory for a player's keyframes, in addition to its engine. An editor's undo history may use
/// the same amount again.
double history_budget(const SimulationOptions& options);

}  // namespace lifelab::interactive
