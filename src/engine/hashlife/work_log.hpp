#pragma once

#include <cmath>
#include <utility>

#include "engine/hashlife/worker.hpp"

namespace lifelab::hashlife {

/// Counts the futures that the steps computed. Unlike their time, this does not depend on what else
/// the machine is doing.
class WorkLog {
 public:
  /// Records a step of 2^`exponent` generations.
  void add(const Effort& effort, int exponent) {
    last_ = effort;
    whole_ += effort.whole;
    earlier_per_generation_ = std::exchange(per_generation_, std::ldexp(last_step(), -exponent));
  }

  /// The futures that later steps can reuse, whatever their length.
  [[nodiscard]] double whole() const { return whole_; }
  [[nodiscard]] double last_step() const { return last_.whole + last_.partial; }
  /// In the last step.
  [[nodiscard]] double per_generation() const { return per_generation_; }

  /// Whether longer steps have stopped paying off. While HashLife is learning, a step of twice the
  /// length takes the same work, so the work per generation halves.
  [[nodiscard]] bool has_stalled() const {
    return last_.partial < last_.whole / 32 && per_generation_ > 0.7 * earlier_per_generation_;
  }

 private:
  Effort last_;
  double whole_ = 0;
  double per_generation_ = 0;
  double earlier_per_generation_ = 0;
};

}  // namespace lifelab::hashlife
