// Runs a world under a `Watch`.
#pragma once

#include <algorithm>

#include <lifelab/checkpointed_run.hpp>

#include "common/output/console.hpp"
#include "common/output/report.hpp"
#include "common/watch.hpp"

namespace lifelab::cli {

class Stepping {
 public:
  /// `total` is the sum of all the calls to `advance`.
  Stepping(World world, const BigInt& total, const SteppingOptions& options)
      : Stepping({std::move(world), total, {.simulation = options.simulation}}, options) {}
  Stepping(CheckpointedRun run, const SteppingOptions& options)
      : run_(std::move(run)), watch_(options) {}

  /// These do nothing once the run has been stopped. `advance` returns the generations run.
  BigInt advance(const BigInt& generations) {
    const BigInt before = made();
    watched([&] { run_.advance(generations, watch_.control()); });
    if (remaining() == 0) stop_.reset();  // the stop came too late to matter
    return made() - before;
  }
  void finish() {
    watched([&] { run_.finish(watch_.control()); });
    if (run_.period()) stop_.reset();
  }
  [[nodiscard]] BigInt made() const { return run_.done(); }
  [[nodiscard]] BigInt remaining() const { return run_.remaining(); }

  void save() { run_.save(watch_.control()); }
  [[nodiscard]] const CheckpointedRun& run() const { return run_; }
  [[nodiscard]] const Simulation& simulation() const { return run_.simulation(); }
  [[nodiscard]] World world() const { return simulation().world(); }
  [[nodiscard]] const std::optional<Stop>& stop() const { return stop_; }
  [[nodiscard]] double seconds() const { return seconds_; }
  void clear_progress() { watch_.clear_progress(); }

 private:
  void watched(const std::function<void()>& work) {
    if (stop_) return;
    const Stopwatch stopwatch;
    stop_ = stop_for_memory(work);
    if (!stop_) stop_ = watch_.stop();
    seconds_ += stopwatch.seconds();
  }

  CheckpointedRun run_;
  Watch watch_;
  std::optional<Stop> stop_;
  double seconds_ = 0;
};

/// Prints the CSV of `run --every`. `run` has `made`, `remaining`, `advance` and `clear_progress`
/// like a `Stepping`, and `report()` describes its current generation.
void print_series(auto& run, const BigInt& every, const auto& report) {
  print(csv_header);
  print(csv_row(report()));
  Stopwatch since_flush;
  // A run that is resumed between two rows continues to the next row.
  while (run.advance(std::min<BigInt>(every - run.made() % every, run.remaining())) > 0) {
    print(csv_row(report()));
    if (since_flush.seconds() < 0.1) continue;
    run.clear_progress();
    flush_output();
    since_flush = {};
  }
}

}  // namespace lifelab::cli
