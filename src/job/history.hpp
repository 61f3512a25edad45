// Updates a `History` during a run.
#pragma once

#include <lifelab/history.hpp>

#include "render/drawable.hpp"

namespace lifelab {

/// Throws `Error` if the generations are negative, or too many for a trail.
void check_run_length(View view, const BigInt& generations);

/// Advances `run` and its `history` by `generations`, and returns false after a stop. It skips the
/// generations that cannot affect the view, and steps through the rest one by one. A `Run` has
/// `world()`, and `advance(n)`, which returns the number of generations run.
template <typename Run>
bool advance_with(History& history, Run& run, BigInt generations) {
  const View view = history.view();
  const int remembered = view == View::age ? History::greatest_age - 1 : 0;
  if (view != View::trail && generations > remembered) {
    const BigInt leap = generations - remembered;
    const bool is_whole = run.advance(leap) == leap;
    history = {run.world(), view};
    if (!is_whole) return false;
    generations = remembered;
  }
  for (; generations > 0; generations -= 1) {
    if (run.advance(1) == 0) return false;
    history.add(run.world());
  }
  return true;
}

}  // namespace lifelab
