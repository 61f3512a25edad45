#pragma once

#include <utility>

#include <lifelab/big_int.hpp>

namespace lifelab {

/// Measures an engine's recent speed. Only the time inside its `advance_to` counts.
class RateMeter {
 public:
  void resume(const BigInt& generation, double now) {
    generation_ = generation;
    last_time_ = now;
  }

  /// Records a progress report, and returns whether it completed a measurement.
  bool observe(const BigInt& generation, double now) {
    seconds_ += now - std::exchange(last_time_, now);
    if (generation == generation_) return false;
    generations_ += (generation - std::exchange(generation_, generation)).to_double();
    // A measurement is long enough to hide clock noise, and short compared with the time so far.
    if (seconds_ < 2e-4 + total_seconds_ / 8) return false;
    rate_ = generations_ / seconds_;
    total_seconds_ += seconds_;
    generations_ = seconds_ = 0;
    ++measurements_;
    return true;
  }

  /// Generations per second; 0 before the first measurement.
  [[nodiscard]] double rate() const { return rate_; }
  /// `rate`, or an estimate from partial data before the first measurement.
  [[nodiscard]] double latest_rate() const {
    return seconds_ > 0 && rate_ == 0 ? generations_ / seconds_ : rate_;
  }
  [[nodiscard]] double seconds() const { return total_seconds_; }
  [[nodiscard]] int measurements() const { return measurements_; }

 private:
  double last_time_ = 0;
  BigInt generation_;
  double generations_ = 0;
  double seconds_ = 0;
  double total_seconds_ = 0;
  double rate_ = 0;
  int measurements_ = 0;
};

}  // namespace lifelab
