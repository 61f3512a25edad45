// The figures behind `auto`'s choices. They decide only speed, never cells, and were tuned on the
// benchmark's workloads and Golly's collection. A "learner" is an engine with
// `EngineTraits::learns`.
#pragma once

namespace lifelab::choosing {

// When a challenge is held, and for how long.

/// Failed challenges may take this share of the time that has been run.
inline constexpr double challenge_share = 0.12;
/// A learner gets more if most of the run is still to come, since it could save nearly all of that.
inline constexpr double learner_challenge_share = 0.3;
/// "Most of the run": the time that is left over the time so far.
inline constexpr double long_future = 4;
/// A challenge may also borrow this share of the time that is left, up to so many seconds, so that
/// a bad first choice is mended early.
inline constexpr double loan_share = 0.03;
inline constexpr double most_loan_seconds = 0.02;
/// A learner borrows next to nothing. A long early challenge would fail on a soup, and so put off
/// the challenge that wins on its ash.
inline constexpr double learner_loan_seconds = 0.001;
/// Near the end there is little to win, so a challenge takes at most this share of the time that is
/// left.
inline constexpr double most_of_rest = 1.0 / 3;
/// The next challenge waits until the run is this many times as old.
inline constexpr double challenge_spacing = 2;
/// A learner that has failed may only have had too little time, so its next challenge is longer.
inline constexpr double learner_challenge_growth = 1.5;
/// A guessed set-up time puts off the next challenge by at most this many allowances: it may be
/// wrong.
inline constexpr double most_setup_allowances = 8;
/// An engine that does not learn shows its speed in so many measurements.
inline constexpr int steady_measurements = 4;

// How long a learner that is at work is left in peace, since it starts slowly. On a soup it has
// nothing to learn, and gets no peace.

inline constexpr double learner_grace_seconds = 0.08;
/// In a vast run, which only a learner could finish, it is left much longer.
inline constexpr double huge_grace_seconds = 10;
/// "Vast": the time that is left over the time so far.
inline constexpr double huge_future = 30;

// When a learner's variant is tried. It has everything to learn again, so its challenge may take as
// long as the learner has had.

/// The learner has stopped speeding up if twice the time has gained it less than this.
inline constexpr double stalled_gain = 1.5;
/// The time that is left must be this many times the challenge's, so that a failure costs a third
/// at most.
inline constexpr double variant_future = 2;
/// After a failure, the next challenge waits until it can be this many times as long.
inline constexpr double variant_challenge_growth = 4;

// What a rival must show.

/// A smaller lead could be noise.
inline constexpr double winning_lead = 1.15;
/// A variant starts from nothing, so one that has nearly caught up is about to lead.
inline constexpr double variant_lead = 0.75;
/// A learner that is replaced loses all that it knows, and it may be about to speed up.
inline constexpr double winning_lead_over_learner = 1.4;
/// So it also stays until the rival could finish in this many times the time that it has had.
inline constexpr double most_finishing_time = 3;

// A learner gains on a soup only long after that has burnt out. These are the fewest generations
// left for which it is tried.

inline constexpr int generations_after_soup = 1 << 14;
inline constexpr int generations_during_soup = 1 << 16;

}  // namespace lifelab::choosing
