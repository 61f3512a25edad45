#pragma once

#include "engine/engine.hpp"

namespace lifelab {

/// An engine that goes through every generation, a few in each pass over its cells. On a finite
/// grid it watches for a cycle, by Brent's method, and once it has one it skips whole turns of it.
class PassEngine : public EngineBase {
 public:
  void advance_to(const BigInt& target, const ProgressCallback& on_progress) final;
  [[nodiscard]] BigInt generation() const final { return earlier_ + recent_; }
  [[nodiscard]] BigInt known_period() const final { return period_; }

 protected:
  explicit PassEngine(const EngineContext& context)
      : context_(context), next_snapshot_(context.tuning.first_cycle_check) {}
  [[nodiscard]] const EngineContext& context() const { return context_; }
  [[nodiscard]] bool generation_is_odd() const { return is_odd_; }

  struct Pass {
    int generations;
    double nanoseconds;  ///< a rough guess, which spaces the reports without reading a clock
    int period = 0;      ///< set if the cells are known to repeat after this even number
  };

  /// Advances by at least 1 and at most `most` generations, or throws and changes no cell.
  virtual Pass pass(int most) = 0;

  /// Copies the cells, if there is memory to spare, and says whether it did.
  virtual bool take_snapshot() { return false; }
  /// Compares every cell, but starts where the last comparison found a difference, which as a rule
  /// ends it at once.
  virtual bool matches_snapshot() { return false; }

 private:
  void run_passes(int generations);

  const EngineContext& context_;
  BigInt period_;  // 0 until a cycle is known
  std::optional<BigInt> snapshot_generation_;
  bool snapshot_is_odd_ = false;
  BigInt next_snapshot_;
  bool is_odd_ = false;
  BigInt earlier_;
  int recent_ = 0;  // since the last report: a BigInt is too slow to count single passes
};

}  // namespace lifelab
