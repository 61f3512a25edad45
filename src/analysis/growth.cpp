#include "analysis/growth.hpp"

#include <numeric>

#include "support/big_math.hpp"

namespace lifelab {
namespace {

/// How long the population follows `trend`, or nothing if it still does after any parts on a
/// collision course must have met. Parts with different velocities approach by at least one cell
/// per period, so the size of the bounds limits that time. The factor of 64 is a margin for parts
/// that meet a stream at an angle.
std::optional<BigInt> length_of_trend(const World& world, const Probe& seen, const Trend& trend,
                                      std::int64_t period, const AnalysisContext& context) {
  const Window bounds = *world.bounds();
  const BigInt horizon = (bounds.width + bounds.height + period) * period * 64;
  SimulationOptions options = context.options();
  options.engine = Engine::hashlife;
  Driver driver{world, options};
  for (BigInt target = power_of_two(10); driver.chooser().generation() < horizon; target *= 4) {
    const BigInt kept = driver.chooser().generation();
    context.advance(driver, target - kept);
    if (driver.chooser().population() != extrapolate(seen.populations, trend, target / seen.stride))
      return kept;
  }
  return std::nullopt;
}

/// A stream that began less than a period ago also recurs at false velocities, which look like
/// sources. So if there are several, search again a period later.
Growth linear_growth(const World& world, std::int64_t period, Motion& motion,
                     const AnalysisContext& context) {
  Growth growth{world, true, period, motion.shifts(), motion.sources()};
  if (growth.sources.size() <= 1) return growth;
  const World later = context.run(world, period);
  Motion again{later, period, context};
  return again.find_shifts() ? Growth{later, true, period, again.shifts(), again.sources()}
                             : growth;
}

}  // namespace

std::optional<std::int64_t> Growth::period() const {
  std::optional<std::int64_t> common;
  for (const Motion::Source& source : sources) common = std::lcm(common.value_or(1), source.period);
  return common;
}

GrowthVerdict confirm_growth(const World& world, const Probe& seen, const Trend& trend,
                             const AnalysisContext& context) {
  const auto foretold = [&](int exponent) {
    return extrapolate(seen.populations, trend, power_of_two(exponent));
  };
  if (!is_listable(world) || foretold(100) <= foretold(50)) return {};
  // The population repeats sooner than the cells do if they recur rotated or reflected.
  for (const int multiple : {1, 2, 3, 4}) {
    const std::int64_t period = multiple * trend.lag * seen.stride;
    const BigInt population = extrapolate(seen.populations, trend, 2 * multiple * trend.lag);
    if (population > 1 << 21) break;
    context.check_room(3 * population);
    Motion motion{world, period, context};
    if (!motion.find_shifts()) continue;
    if (const auto length = length_of_trend(world, seen, trend, period, context))
      return {.lasts = *length};
    if (trend.degree == 1) return {.growth = linear_growth(world, period, motion, context)};
    return {.growth = Growth{world, false, period, motion.shifts(), {}}};
  }
  return {};
}

}  // namespace lifelab
