#pragma once

#include "engine/engine.hpp"

namespace lifelab {

/// An engine that computes every generation, a few in each pass over its cells. On a finite grid it
/// detects cycles with Brent's method, and then skips whole periods.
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
    double nanoseconds;  ///< a rough estimate, used to space reports without reading a clock
    int period = 0;      ///< an even period of the cells, or 0 if none is known
  };

  /// Advances by at least 1 and at most `most` generations, or throws and changes no cell.
  virtual Pass pass(int most) = 0;

  /// Copies the cells if there is memory to spare, and returns whether it did.
  virtual bool take_snapshot() { return false; }
  /// Compares all cells, starting at the last known difference, which usually ends it at once.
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
  int recent_ = 0;  // generations since the last report; a BigInt is too slow for each pass
};

}  // namespace lifelab
