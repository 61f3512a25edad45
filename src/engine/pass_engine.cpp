#include "engine/pass_engine.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace lifelab {

void PassEngine::advance_to(const BigInt& target, const ProgressCallback& on_progress) {
  while (generation() < target) {
    earlier_ += std::exchange(recent_, 0);
    if (period_ != 0) {
      earlier_ += (target - earlier_) / period_ * period_;
    } else if (earlier_ >= next_snapshot_ && context_.grid != Grid::plane()) {
      snapshot_generation_.reset();
      if (take_snapshot()) snapshot_generation_ = earlier_;
      snapshot_is_odd_ = is_odd_;
      next_snapshot_ = 2 * earlier_;
    }
    run_passes(static_cast<int>(std::min(target - earlier_, BigInt{1 << 30}).to_int64()));
    if (!on_progress(generation())) return;
  }
}

/// Stops when a report is due or a cycle is found.
void PassEngine::run_passes(int generations) {
  const bool is_searching = period_ == 0;
  for (double spent = 0; recent_ < generations && spent <= context_.tuning.report_nanoseconds;) {
    const Pass made = pass(generations - recent_);
    assert(made.generations >= 1 && made.generations <= generations - recent_);
    recent_ += made.generations;
    is_odd_ = is_odd_ != (made.generations % 2 != 0);
    spent += made.nanoseconds;
    if (!is_searching) continue;
    if (made.period != 0) {
      period_ = made.period;
      return;
    }
    // With B0, the same cells an odd number of generations later have another background.
    if (snapshot_generation_ && is_odd_ == snapshot_is_odd_ && matches_snapshot()) {
      period_ = generation() - *snapshot_generation_;
      return;
    }
  }
}

}  // namespace lifelab
