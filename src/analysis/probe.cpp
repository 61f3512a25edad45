#include "analysis/cycle.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

constexpr int highest_degree = 2;

/// The difference of the given order, over steps of `lag`.
std::int64_t difference(const std::vector<std::int64_t>& values, std::int64_t at, std::int64_t lag,
                        int order) {
  if (order == 0) return values[at];
  return difference(values, at + lag, lag, order - 1) - difference(values, at, lag, order - 1);
}

/// How far `start` has moved, if the driver's world is `start` again.
std::optional<Offset> shift_since(const World& start, const std::optional<Window>& bounds,
                                  const Driver& driver) {
  const Window then = bounds.value_or(Window{});
  const Window now = driver.chooser().bounds().value_or(Window{});
  if (now.width != then.width || now.height != then.height) return std::nullopt;
  const Offset shift{now.x - then.x, now.y - then.y};
  const Grid& grid = start.grid();
  const bool is_torus =
      grid.kind() == Grid::Kind::torus && grid.is_finite() && Topology::is_plain(grid);
  if (shift != Offset{} && grid != Grid::plane() && !is_torus) return std::nullopt;
  return driver.world() == start.moved(shift) ? std::optional{shift} : std::nullopt;
}

}  // namespace

Probe probe(const World& world, std::int64_t samples, int stride, const AnalysisContext& context,
            const std::optional<BigInt>& largest) {
  context.check_room(samples / 2);  // a population takes less room than a cell
  Probe seen{{world.population().to_int64()}, stride, {}};
  const auto bounds = world.bounds();
  Driver driver{world, context.options_for_short_steps(world)};
  for (std::int64_t sample = 1; sample <= samples && !seen.cycle; ++sample) {
    context.advance(driver, stride);
    seen.populations.push_back(driver.chooser().population().to_int64());
    if (largest && seen.populations.back() > *largest) break;
    if (seen.populations.back() != seen.populations.front()) continue;
    if (const auto shift = shift_since(world, bounds, driver))
      seen.cycle = Cycle{sample * stride, *shift};
  }
  return seen;
}

std::optional<Trend> trend_of(const std::vector<std::int64_t>& populations) {
  constexpr std::int64_t extra_samples = 12;
  for (int degree = 0; degree <= highest_degree; ++degree) {
    std::int64_t at = 0;  // a sample that rules out one lag often rules out the next
    for (std::int64_t lag = 1;; ++lag) {
      const std::int64_t tests = std::ssize(populations) - (degree + 1) * lag;
      if (tests < std::max(lag / 2, extra_samples)) break;
      std::int64_t passed = 0;
      for (at %= tests; passed < tests && difference(populations, at, lag, degree + 1) == 0;
           ++passed)
        at = (at + 1) % tests;
      if (passed == tests) return Trend{degree, lag};
    }
  }
  return std::nullopt;
}

// Newton's forward formula.
BigInt extrapolate(const std::vector<std::int64_t>& populations, const Trend& trend,
                   const BigInt& sample) {
  const std::int64_t first = (sample % trend.lag).to_int64();
  const BigInt steps = sample / trend.lag;
  BigInt population;
  BigInt binomial = 1;
  for (int order = 0; order <= trend.degree; ++order) {
    population += binomial * difference(populations, first, trend.lag, order);
    binomial = binomial * (steps - order) / (order + 1);
  }
  return population;
}

}  // namespace lifelab
