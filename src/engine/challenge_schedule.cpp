#include "engine/challenge_schedule.hpp"

#include <algorithm>
#include <limits>

#include "engine/chooser_constants.hpp"

namespace lifelab {

void ChallengeSchedule::add_rival(const EngineRow& row, double least_allowance) {
  std::erase_if(rivals_, [&](const Rival& rival) { return rival.row == &row; });
  rivals_.push_back({&row, least_allowance});
}

void ChallengeSchedule::set_active(const EngineRow& row, const RateMeter& shown) {
  active_ = &row;
  meter_ = shown;
}

bool ChallengeSchedule::observe(const BigInt& generation, double now) {
  const double before = meter_.seconds();
  const bool is_measured = meter_.observe(generation, now);
  seconds_run_ += meter_.seconds() - before;
  return is_measured;
}

std::optional<ChallengeSchedule::Turn> ChallengeSchedule::due(const BigInt& remaining,
                                                              bool is_eager) const {
  for (const auto& [row, least_allowance, next_challenge] : rivals_) {
    if (row == active_ || row->traits.prospect == nullptr ||
        active_->traits.variant_of == &row->traits)
      continue;
    if (is_eager) return Turn{row, 0};
    if (meter_.rate() == 0 || seconds_run_ < next_challenge) continue;
    const double seconds = allowance(row->traits, remaining.to_double() / meter_.rate());
    if (seconds > least_allowance) return Turn{row, seconds};
  }
  return std::nullopt;
}

/// How many seconds a challenge may take now: a share of the time so far, plus a loan from the
/// remaining time, minus the time spent on failed challenges.
double ChallengeSchedule::allowance(const EngineTraits& rival, double seconds_left) const {
  using namespace choosing;
  const double share = rival.learns && seconds_left > long_future * seconds_run_
                           ? learner_challenge_share
                           : challenge_share;
  const double loan =
      rival.learns ? learner_loan_seconds : std::min(loan_share * seconds_left, most_loan_seconds);
  const double seconds = share * seconds_run_ + loan - seconds_lost_;
  return is_first_call_ ? std::min(seconds, most_of_rest * seconds_left) : seconds;
}

double ChallengeSchedule::rate_to_beat(const EngineRow& rival, const Profile& pattern,
                                       const BigInt& remaining) const {
  using namespace choosing;
  constexpr double hopeless = std::numeric_limits<double>::infinity();
  if (rival.traits.learns && remaining < generations_during_soup && !pattern.is_repetitive()) {
    const bool is_ash_too_young =
        is_first_call_ && has_been_soup_ && remaining < generations_after_soup;
    if (pattern.is_soup() || is_ash_too_young) return hopeless;
  }
  if (!active_->traits.learns) return winning_lead * meter_.rate();
  if (pattern.is_soup()) return winning_lead_over_learner * meter_.rate();
  const bool is_huge = remaining.to_double() / meter_.rate() > huge_future * seconds_run_;
  if (seconds_run_ < (is_huge ? huge_grace_seconds : learner_grace_seconds)) return hopeless;
  return std::max(winning_lead_over_learner * meter_.rate(),
                  remaining.to_double() / (most_finishing_time * seconds_run_));
}

void ChallengeSchedule::record(const Turn& turn, double seconds, double setup_seconds,
                               bool was_won) {
  using namespace choosing;
  const double growth = turn.rival->traits.learns ? learner_challenge_growth : 1;
  const double least_allowance =
      std::max(growth * seconds, std::min(setup_seconds, most_setup_allowances * turn.allowance));
  // A replaced engine waits as long as one that lost its challenge.
  for (const EngineRow* row : {turn.rival, was_won ? active_ : turn.rival}) {
    add_rival(*row, least_allowance);
    rivals_.back().next_challenge = challenge_spacing * seconds_run_;
  }
  if (!was_won) seconds_lost_ += seconds;
}

}  // namespace lifelab
