#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/challenge_schedule.hpp"

namespace lifelab {

/// Owns the active engine, and for `Engine::automatic` also picks it. The candidates are the
/// engines in the table that support the rule and the grid. When the `ChallengeSchedule` says so,
/// an idle one *challenges* the active one: it runs on a copy of the cells, and takes over if it is
/// faster. A learner's variant needs no challenge, since it judges from the learner's own counts.
class Chooser {
 public:
  /// The engine is created on first use. Throws `Error` if `wanted` cannot run the rule or the
  /// grid.
  Chooser(StateTree cells, Engine wanted, const EngineContext& context);
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  ~Chooser() = default;

  void advance_to(const BigInt& target, const ProgressCallback& on_progress);

  [[nodiscard]] Engine name() const { return (runner_ ? runner_->row : first_choice(0)).id; }
  [[nodiscard]] BigInt generation() const {
    return runner_ ? runner_->generation() : waiting_generation_;
  }
  [[nodiscard]] StateTree cells() const {
    return runner_ ? runner_->engine->states() : waiting_.states();
  }
  [[nodiscard]] Quadtree occupied() const {
    return runner_ ? runner_->engine->cells() : waiting_.cells();
  }
  [[nodiscard]] BigInt population() const {
    return runner_ ? runner_->engine->population() : waiting_.cells().population();
  }
  [[nodiscard]] std::optional<Window> bounds() const {
    return runner_ ? runner_->engine->bounds() : waiting_.cells().bounds();
  }
  [[nodiscard]] BigInt known_period() const {
    return runner_ ? runner_->engine->known_period() : 0;
  }
  [[nodiscard]] double bytes() const { return runner_ ? runner_->engine->bytes() : 0; }

 private:
  /// An engine, with the generation at which it took over.
  struct Runner {
    Runner(const EngineRow& chosen, const StateTree& cells, BigInt first,
           const EngineContext& settings);

    [[nodiscard]] BigInt generation() const { return start + engine->generation(); }
    void advance_to(const BigInt& target, const ProgressCallback& on_progress) const;

    const EngineRow& row;
    EngineContext context;  // a copy, because a challenger gets less memory
    BigInt start;
    std::unique_ptr<EngineBase> engine;
  };

  /// The state of a challenge in progress.
  struct Challenge {
    ChallengeSchedule::Turn turn;
    Prospect prospect{};
    double rate_to_beat = 0;
    std::unique_ptr<Runner> challenger{};
    RateMeter meter{};
    double setup_seconds = 0;
    double racing_seconds = 0;
  };
  enum class Verdict { won, lost, interrupted };

  [[nodiscard]] double now() const { return context_.tuning.clock(); }
  [[nodiscard]] const EngineRow& first_choice(const BigInt& generations) const;
  [[nodiscard]] bool could_fit(const EngineRow& row, const Profile& pattern) const;
  [[nodiscard]] const EngineRow* variant() const;
  void start(const EngineRow& row);
  void run(const BigInt& target, const ProgressCallback& on_progress);
  const EngineRow* run_automatic(const BigInt& target, const ProgressCallback& on_progress);
  bool run_active(const BigInt& target, const ProgressCallback& on_progress);
  void hold_challenge(Challenge challenge, const BigInt& target,
                      const ProgressCallback& on_progress);
  void prepare(Challenge& challenge, const BigInt& target);
  Verdict race(Challenge& challenge, const BigInt& target, const ProgressCallback& on_progress);

  std::vector<const EngineRow*> candidates_;
  EngineContext context_;
  // The callback of the current `advance_to`. It is not used outside that call.
  const ProgressCallback* on_progress_ = nullptr;
  std::unique_ptr<Runner> runner_;
  Profile waiting_;  // the cells while there is no runner
  BigInt waiting_generation_;
  // A challenge that the end of a slice interrupted. The next slice resumes it.
  std::optional<Challenge> interrupted_challenge_;
  ChallengeSchedule schedule_;
  bool has_run_out_of_memory_ = false;
};

}  // namespace lifelab
