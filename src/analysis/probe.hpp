// A short run ahead from one generation. Populations are cheap to count, and they suggest what to
// check cell by cell.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/cycle.hpp"

namespace lifelab {

struct Probe {
  /// The population at the start, and after each `stride` generations.
  std::vector<std::int64_t> populations;
  int stride;
  /// Set if the whole world repeated, which ends the probe early. It may be a multiple of the true
  /// cycle. It has a shift only on the plane or a plain torus.
  std::optional<Cycle> cycle;
};

/// The probe also ends early once the population exceeds `largest`.
Probe probe(const World& world, std::int64_t samples, int stride, const AnalysisContext& context,
            const std::optional<BigInt>& largest = {});

/// Each `lag`-th population follows a polynomial: a constant, a line or a parabola.
struct Trend {
  int degree;
  std::int64_t lag;  ///< in samples
};

/// The simplest trend that fits all the populations, with enough extra samples to be significant.
std::optional<Trend> trend_of(const std::vector<std::int64_t>& populations);

/// The population that `trend` predicts for any later sample.
BigInt extrapolate(const std::vector<std::int64_t>& populations, const Trend& trend,
                   const BigInt& sample);

}  // namespace lifelab
