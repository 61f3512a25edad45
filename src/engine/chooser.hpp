#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/challenge_schedule.hpp"

namespace lifelab {

/// Owns the engine at work. For `Engine::automatic` it also keeps that the right one. The
/// candidates are the engines of the table that run the rule and the grid. When the
/// `ChallengeSchedule` says so, an idle one gets a challenge on a copy of the cells, and takes over
/// if it proves faster.
class Chooser {
 public:
  /// Makes no engine before there is something to do. Throws `Error` if `wanted` cannot run the
  /// rule or the grid.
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
    EngineContext context;  // its own, because a challenge has less memory
    BigInt start;
    std::unique_ptr<EngineBase> engine;
  };

  /// What a challenge has come to so far.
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
  void start(const EngineRow& row);
  void run(const BigInt& target, const ProgressCallback& on_progress);
  void run_automatic(const BigInt& target, const ProgressCallback& on_progress);
  void hold_challenge(Challenge challenge, const BigInt& target,
                      const ProgressCallback& on_progress);
  void prepare(Challenge& challenge, const BigInt& target);
  Verdict race(Challenge& challenge, const BigInt& target, const ProgressCallback& on_progress);

  std::vector<const EngineRow*> candidates_;
  EngineContext context_;
  const ProgressCallback* on_progress_ =
      nullptr;  // of the latest call of `advance_to`, and used only inside it
  std::unique_ptr<Runner> runner_;
  Profile waiting_;  // the cells while there is no runner
  BigInt waiting_generation_;
  std::optional<Challenge>
      interrupted_challenge_;  // by the end of a slice; the next slice takes it up
  ChallengeSchedule schedule_;
};

}  // namespace lifelab
