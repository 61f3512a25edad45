#include "analysis/census/replicators.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "analysis/cycle.hpp"

namespace lifelab {
namespace {

using Populations = std::vector<std::int64_t>;

/// Until then most soups are chaotic, and looks cost little.
constexpr int first_suspicious_generation = 1024;

/// A world that needs larger tables for this long a run is chaotic, and HashLife is slow on it.
double most_table_bytes(const BigInt& generations) {
  return std::min(0x1p21 + 768 * generations.to_double(), 0x1p26);
}

/// Whether the population ever falls from a peak by one part in `parts`, and by at least `cells`.
bool swings(const Populations& populations, int parts, std::int64_t cells) {
  std::int64_t peak = 0;
  return std::ranges::any_of(populations, [&](std::int64_t population) {
    peak = std::max(peak, population);
    return peak - population >= std::max(peak / parts, cells);
  });
}

/// Whether no lag comes close to giving a linear trend. A puffer's trail of oscillators also
/// swings, but at their period only the small changes of the puffer itself are left.
bool fits_no_period(const Populations& populations) {
  constexpr std::int64_t least_mean_miss = 256;
  for (std::size_t lag = 1; lag <= populations.size() / 3; ++lag) {
    std::int64_t excess = 0;
    for (std::size_t i = lag; i + lag < populations.size(); ++i) {
      excess += std::abs(populations[i - lag] - 2 * populations[i] + populations[i + lag]) -
                least_mean_miss;
    }
    if (excess < 0) return false;
  }
  return true;
}

}  // namespace

bool ReplicatorWatch::sees_no_end(const World& world, const Populations& populations) {
  const bool is_due =
      world.generation() >= first_suspicious_generation && world.generation() < end_;
  if (has_run_ahead_ || !is_due || !has_hashlife(world.rule()) || !swings(populations, 4, 64))
    return false;
  has_run_ahead_ = true;
  try {
    return is_irregular_after_end(world, std::ranges::max(populations));
  } catch (const MemoryError&) {
    return false;
  }
}

// Samples far apart show the swings, and the long periods that a tamed replicator has. A probe then
// rules out the short periods.
bool ReplicatorWatch::is_irregular_after_end(const World& world, std::int64_t early_peak) const {
  constexpr int stride = 1024;
  constexpr int fewest_samples = 9;
  constexpr int most_samples = 24;
  constexpr int most_cells = 1 << 18;
  SimulationOptions options = context_.options();
  options.engine = Engine::hashlife;
  Driver driver{world, options};
  Chooser& engine = driver.chooser();
  const auto may_go_on = [&](const BigInt& generations) {
    return engine.bytes() <= most_table_bytes(generations) && context_.should_continue();
  };
  Populations populations;
  std::int64_t peak = 0;
  std::optional<World> unprobed;  // the world at the peak
  BigInt target = ((end_ - world.generation()) / stride + 1) * stride;
  for (int samples = 1; samples <= most_samples; ++samples, target += stride) {
    engine.advance_to(target, may_go_on);
    if (engine.generation() < target || engine.population() > most_cells) return false;
    populations.push_back(engine.population().to_int64());
    if (populations.back() > peak) {
      peak = populations.back();
      unprobed = driver.world();
    }
    const bool has_grown = peak >= 2 * early_peak;  // unlike a huge oscillator
    if (samples < fewest_samples || !has_grown || !unprobed) continue;
    if (!swings(populations, 8, 1024) || !fits_no_period(populations)) continue;
    const Probe seen = probe(*unprobed, 72, 4, context_);
    if (!seen.cycle && fits_no_period(seen.populations)) return true;
    unprobed.reset();
  }
  return false;
}

}  // namespace lifelab
