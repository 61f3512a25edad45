#include "job/history.hpp"

#include "engine/driver.hpp"
#include "job/observed_run.hpp"
#include "support/text.hpp"

namespace lifelab {

void check_run_length(View view, const BigInt& generations) {
  constexpr int longest_trail = 100'000;
  check_forward(generations);
  if (view != View::trail || generations <= longest_trail) return;
  throw Error(
      fmt::format("a trail steps through every generation, and {} is more than the limit "
                  "of {}; run the pattern first, and draw the trail from there",
                  abbreviate(generations.to_string()), longest_trail));
}

History run_with_history(History history, const BigInt& generations,
                         const SimulationOptions& options, const Control& control) {
  check_run_length(history.view(), generations);
  ObservedRun run{history.world(), generations, options, control};
  if (!advance_with(history, run, generations)) throw StoppedError{};
  return history;
}

}  // namespace lifelab
