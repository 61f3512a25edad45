// Finds repetition in a whole world: a `Cycle` of its cells, or a `Trend` in its populations.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "analysis/context.hpp"

namespace lifelab {

/// A whole world repeats after `period` generations, moved by `shift`.
struct Cycle {
  BigInt period;
  Offset shift{};

  [[nodiscard]] bool moves() const { return shift != Offset{}; }
};

/// The shortest cycle for which `holds` is true, found by dividing `cycle` by its prime factors:
/// for a blinker, 12 becomes 2. `holds` must be true of every multiple of that cycle.
Cycle shortest(Cycle cycle, const std::function<bool(const Cycle&)>& holds);

/// The shortest cycle of a world that is known to repeat with cycle `multiple`.
Cycle shortest_cycle(const World& world, const Cycle& multiple, const AnalysisContext& context);

/// Advances a world that is in `cycle` by any number of generations, however large.
World ahead_in(const World& world, const Cycle& cycle, const BigInt& generations,
               const AnalysisContext& context);

/// The period of a world that travels round a plain torus by `cycle`.
BigInt period_on_torus(const World& world, const Cycle& cycle, const AnalysisContext& context);

/// Finds a cycle without a shift. It always succeeds if the period is at most `longest`.
std::optional<Cycle> find_return(const World& world, const BigInt& longest,
                                 const AnalysisContext& context);

/// The first generation of a run that is in `cycle`. `history` is some of its generations in order,
/// from its start to one that is in the cycle.
World start_of_cycle(std::span<const World> history, const Cycle& cycle,
                     const AnalysisContext& context);

/// A short run ahead from one generation. Populations are cheap to count, and they suggest what to
/// check cell by cell.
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
