#pragma once

#include <optional>
#include <vector>

#include "engine/engines.hpp"
#include "engine/profile.hpp"
#include "engine/rate_meter.hpp"

namespace lifelab {

/// `auto`'s policy: which idle engine may challenge the active one, for how long, and how fast it
/// must be. It uses only the time, a `Profile` and `EngineTraits`. It limits failed challenges to a
/// small share of the run.
class ChallengeSchedule {
 public:
  struct Turn {
    const EngineRow* rival;
    double allowance;  ///< in seconds
  };

  /// Makes `row` a rival. Its first challenge waits until the allowance exceeds `least_allowance`.
  void add_rival(const EngineRow& row, double least_allowance);
  /// Makes `row` the active engine. `shown` is its speed so far.
  void set_active(const EngineRow& row, const RateMeter& shown = {});
  /// A caller that continues a run may continue it again, so stop treating the target as the end.
  void expect_more_calls() { is_first_call_ = false; }
  void begin_with_soup() { has_been_soup_ = true; }

  /// These call the active engine's `RateMeter`.
  void resume(const BigInt& generation, double now) { meter_.resume(generation, now); }
  bool observe(const BigInt& generation, double now);

  /// The rival that has waited longest among those due for a challenge. With `is_eager` all are
  /// due.
  [[nodiscard]] std::optional<Turn> due(const BigInt& remaining, bool is_eager) const;
  /// The generations per second that `rival` needs to take over, or infinity if it should not race.
  [[nodiscard]] double rate_to_beat(const EngineRow& rival, const Profile& pattern,
                                    const BigInt& remaining) const;
  /// Records a challenge that took `seconds`. `setup_seconds` was the estimate of its set-up time.
  void record(const Turn& turn, double seconds, double setup_seconds, bool was_won);

 private:
  struct Rival {
    const EngineRow* row;
    double least_allowance = 0;
    double next_challenge = 0;  ///< the earliest time, on the scale of `seconds_run_`
  };

  [[nodiscard]] double allowance(const EngineTraits& rival, double seconds_left) const;

  std::vector<Rival> rivals_;  // in the order of their last challenges
  const EngineRow* active_ = nullptr;
  RateMeter meter_;
  double seconds_run_ = 0;   // total over all active engines
  double seconds_lost_ = 0;  // spent on failed challenges
  bool is_first_call_ = true;
  bool has_been_soup_ = false;
};

}  // namespace lifelab
