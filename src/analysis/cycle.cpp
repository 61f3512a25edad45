#include "analysis/cycle.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <unordered_map>

#include "world/digest.hpp"

namespace lifelab {
namespace {

/// A world and what it is one period later. They are run side by side, which spares running a
/// whole period, however long, for each test.
struct Pair {
  World now;
  World later;

  [[nodiscard]] bool is_in(const Cycle& cycle) const { return now.moved(cycle.shift) == later; }
};

}  // namespace

Cycle shortest(Cycle cycle, const std::function<bool(const Cycle&)>& holds) {
  const auto try_dividing = [&](const BigInt& prime) {
    if (cycle.shift.dx % prime != 0 || cycle.shift.dy % prime != 0) return;
    const Cycle part{cycle.period / prime, {cycle.shift.dx / prime, cycle.shift.dy / prime}};
    if (holds(part)) cycle = part;
  };
  BigInt rest = cycle.period;
  for (BigInt prime = 2; prime * prime <= rest; ++prime) {
    for (; rest % prime == 0; rest /= prime) try_dividing(prime);
  }
  if (rest > 1) try_dividing(rest);
  return cycle;
}

Cycle shortest_cycle(const World& world, const Cycle& multiple, const AnalysisContext& context) {
  return shortest(multiple, [&](const Cycle& part) {
    return Pair{world, context.run(world, part.period)}.is_in(part);
  });
}

// Baby steps and giant steps. For periods of up to 10,000, say, it remembers the hashes of
// generations 0 to 99, and then looks only at every 100th. If the world returns, one of those must
// equal a remembered one.
std::optional<Cycle> find_return(const World& world, const BigInt& longest,
                                 const AnalysisContext& context) {
  const auto stride =
      static_cast<std::int64_t>(std::clamp(std::sqrt(longest.to_double()), 1.0, 0x1p16));
  const auto hash_of = [](const World& now) {
    return cells_digest(now) + std::hash<World>{}(now) + (now.background_is_live() ? 1 : 0);
  };
  std::unordered_map<Word, std::int64_t> first_steps;
  Driver driver{world, context.options()};
  for (std::int64_t step = 0; step < stride; ++step) {
    first_steps[hash_of(driver.world())] = step;
    context.advance(driver, 1);
  }
  for (BigInt time = stride; time < longest + stride; time += stride) {
    const World now = driver.world();
    const auto seen = first_steps.find(hash_of(now));
    if (seen != first_steps.end() && context.run(world, seen->second) == now) {
      const Cycle cycle{time - seen->second};
      return context.run(world, cycle.period) == world ? std::optional{cycle} : std::nullopt;
    }
    context.advance(driver, stride);
  }
  return std::nullopt;
}

World start_of_cycle(std::span<const World> history, const Cycle& cycle,
                     const AnalysisContext& context) {
  assert(!history.empty());
  World inside = history.back();
  Pair outside;
  for (history = history.first(history.size() - 1);; history = history.first(history.size() - 1)) {
    if (history.empty()) return inside;
    outside = {history.back(), context.run(history.back(), cycle.period)};
    if (!outside.is_in(cycle)) break;
    inside = history.back();
  }
  while (inside.generation() - outside.now.generation() > 1) {
    const BigInt step = context.step_between(outside.now, inside);
    const World now = context.run(outside.now, step);
    const Pair middle{now, cycle.period < step ? context.run(now, cycle.period)
                                               : context.run(outside.later, step)};
    if (middle.is_in(cycle)) {
      inside = now;
    } else {
      outside = middle;
    }
  }
  return inside;
}

}  // namespace lifelab
