// The CSV of `run --every`, for both lifelab and lifelab-mpi.
#pragma once

#include <algorithm>

#include "common/output/console.hpp"
#include "common/output/report.hpp"
#include "support/stopwatch.hpp"

namespace lifelab::cli {

/// `run` has `made`, `remaining`, `advance` and `clear_progress` as a `Stepping` does, and
/// `report()` describes the generation that it stands at.
void print_series(auto& run, const BigInt& every, const auto& report) {
  print(csv_header);
  print(csv_row(report()));
  Stopwatch since_flush;
  // A run that is resumed between two rows goes on to the next of them.
  while (run.advance(std::min<BigInt>(every - run.made() % every, run.remaining())) > 0) {
    print(csv_row(report()));
    if (since_flush.seconds() < 0.1) continue;
    run.clear_progress();
    flush_output();
    since_flush = {};
  }
}

}  // namespace lifelab::cli
