// The constants behind `auto`'s choices. They affect only speed, never results, and were tuned on
// the benchmark's workloads and Golly's collection. A "learner" is an engine with
// `EngineTraits::learns`.
#pragma once

namespace lifelab::choosing {

// When a challenge runs, and for how long.

/// Failed challenges may take this share of the time so far.
inline constexpr double challenge_share = 0.12;
/// A learner gets more if most of the run is still to come, since it could save nearly all of that.
inline constexpr double learner_challenge_share = 0.3;
/// "Most of the run" means that the remaining time is this many times the time so far.
inline constexpr double long_future = 4;
/// A challenge may also borrow this share of the remaining time, up to `most_loan_seconds`, so that
/// a bad first choice is fixed early.
inline constexpr double loan_share = 0.03;
inline constexpr double most_loan_seconds = 0.02;
/// A learner borrows almost nothing. A long early challenge would fail on a soup, and delay the
/// challenge that wins on its ash.
inline constexpr double learner_loan_seconds = 0.001;
/// Near the end there is little to gain, so a challenge takes at most this share of the time left.
inline constexpr double most_of_rest = 1.0 / 3;
/// The next challenge waits until the time so far has grown by this factor.
inline constexpr double challenge_spacing = 2;
/// A learner may have lost only for lack of time, so its next challenge is longer by this factor.
inline constexpr double learner_challenge_growth = 1.5;
/// An estimated set-up time may be wrong, so it delays the next challenge by at most this many
/// allowances.
inline constexpr double most_setup_allowances = 8;
/// The number of measurements that show the speed of an engine that does not learn.
inline constexpr int steady_measurements = 4;

// A learner starts slowly, so it is not challenged during a grace period. It has none on a soup,
// where there is nothing to learn.

inline constexpr double learner_grace_seconds = 0.08;
/// The grace period in a huge run, which only a learner could finish.
inline constexpr double huge_grace_seconds = 10;
/// "Huge" means that the remaining time is this many times the time so far.
inline constexpr double huge_future = 30;

// How fast a rival must be.

/// A smaller lead could be noise.
inline constexpr double winning_lead = 1.15;
/// Replacing a learner discards its cache, and it may be about to speed up.
inline constexpr double winning_lead_over_learner = 1.4;
/// For the same reason, the rival must be able to finish within this many times the time so far.
inline constexpr double most_finishing_time = 3;

// A learner pays off on a soup only long after the soup has burnt out. It is tried only if at least
// this many generations remain.

inline constexpr int generations_after_soup = 1 << 14;
inline constexpr int generations_during_soup = 1 << 16;

}  // namespace lifelab::choosing
