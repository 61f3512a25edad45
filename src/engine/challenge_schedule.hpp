#pragma once

#include <optional>
#include <vector>

#include "engine/engines.hpp"
#include "engine/profile.hpp"
#include "engine/rate_meter.hpp"

namespace lifelab {

/// `auto`'s policy: which idle engine gets a challenge now, for how long, and what it must show. It
/// goes by the clock, a `Profile` and `EngineTraits` alone. Challenges that fail are held to a
/// small share of the time.
class ChallengeSchedule {
 public:
  struct Turn {
    const EngineRow* rival;
    double allowance;  ///< in seconds
  };

  /// Makes `row` a rival, whose first challenge waits until it can be allowed so many seconds.
  void add_rival(const EngineRow& row, double least_allowance);
  /// `row` is at work from now on, and has shown this speed so far.
  void set_active(const EngineRow& row, const RateMeter& shown = {});
  /// A caller who has come back once may well come back for more, so then the end is not near.
  void expect_more_calls() { is_first_call_ = false; }
  void begin_with_soup() { has_been_soup_ = true; }

  /// As those of `RateMeter`, for the engine at work.
  void resume(const BigInt& generation, double now) { meter_.resume(generation, now); }
  bool observe(const BigInt& generation, double now);

  /// Of the rivals whose challenge is due, the one that has waited longest. With `is_eager` all are
  /// due.
  [[nodiscard]] std::optional<Turn> due(const BigInt& remaining, bool is_eager) const;
  /// The generations a second with which `rival` takes over. It is infinite if there is to be no
  /// race.
  [[nodiscard]] double rate_to_beat(const EngineRow& rival, const Profile& pattern,
                                    const BigInt& remaining) const;
  /// Books a challenge that took so many `seconds`, and whose set-up was guessed at
  /// `setup_seconds`.
  void record(const Turn& turn, double seconds, double setup_seconds, bool was_won);

 private:
  struct Rival {
    const EngineRow* row;
    double least_allowance = 0;
    double next_challenge = 0;  ///< not before so many seconds have been run
  };

  [[nodiscard]] double allowance(const EngineTraits& rival, double seconds_left) const;

  std::vector<Rival> rivals_;  // in the order of their last challenges
  const EngineRow* active_ = nullptr;
  RateMeter meter_;
  double seconds_run_ = 0;   // by any engine at work
  double seconds_lost_ = 0;  // on challenges that failed
  bool is_first_call_ = true;
  bool has_been_soup_ = false;
};

}  // namespace lifelab
