#include "analysis/cycle.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "world/access.hpp"
#include "world/digest.hpp"

namespace lifelab {
namespace {

/// A world and the same world one period later. Running them in lockstep avoids running a whole
/// period for each test. Only `now` keeps the annotations of History and Super.
struct Pair {
  World now;
  World later;

  [[nodiscard]] bool is_in(const Cycle& cycle) const {
    return without_annotations(now).moved(cycle.shift) == later;
  }
};

// Baby-step giant-step. For periods up to 10,000, say, it stores the hashes of generations 0 to 99,
// and then checks only every 100th. If the world repeats, one of those must match a stored hash.
std::optional<Cycle> find_return_within(const World& world, const BigInt& longest,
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

World ahead_in(const World& world, const Cycle& cycle, const BigInt& generations,
               const AnalysisContext& context) {
  const BigInt turns = generations / cycle.period;
  return context.run(world, generations % cycle.period)
      .moved(turns * cycle.shift.dx, turns * cycle.shift.dy)
      .with_generation(world.generation() + generations);
}

BigInt period_on_torus(const World& world, const Cycle& cycle, const AnalysisContext& context) {
  const auto cycles_to_return = [](std::int64_t side, const BigInt& shift) {
    return side / std::gcd(side, shift.to_int64());
  };
  const std::int64_t across = cycles_to_return(world.grid().width(), cycle.shift.dx);
  const std::int64_t down = cycles_to_return(world.grid().height(), cycle.shift.dy);
  const BigInt full_circuit = cycle.period * across / std::gcd(across, down) * down;
  // Evenly spaced copies repeat sooner, as each moves to the position of another. Their number
  // divides the population, so only a small part of `full_circuit` has to be factored.
  const std::int64_t bound = (cycle.period * world.population()).to_int64();
  const std::int64_t divisible = std::gcd(bound, (full_circuit % bound).to_int64());
  const BigInt rest = full_circuit / divisible;
  const auto returns = [&](const Cycle& part) {
    return ahead_in(world, cycle, rest * part.period, context) == world;
  };
  return rest * shortest({divisible}, returns).period;
}

std::optional<Cycle> find_return(const World& world, const BigInt& longest,
                                 const AnalysisContext& context) {
  // A search for longer periods takes longer, and most periods are short.
  for (BigInt reach = 256; 16 * reach < longest && reach < 1LL << 32; reach *= 16) {
    if (auto cycle = find_return_within(world, reach, context)) return cycle;
  }
  return find_return_within(world, longest, context);
}

World start_of_cycle(std::span<const World> history, const Cycle& cycle,
                     const AnalysisContext& context) {
  assert(!history.empty());
  Pair outside;  // the latest generation that is known not to be in the cycle
  const auto is_outside = [&](const World& world) {
    const Pair pair{world, context.run(without_annotations(world), cycle.period)};
    if (pair.is_in(cycle)) return false;
    outside = pair;
    return true;
  };
  const auto first = std::partition_point(history.begin(), history.end() - 1, is_outside);
  World inside = *first;
  if (first == history.begin()) return inside;
  while (inside.generation() - outside.now.generation() > 1) {
    const BigInt step = context.step_between(outside.now, inside);
    const World now = context.run(outside.now, step);
    const Pair middle{now, cycle.period < step ? context.run(without_annotations(now), cycle.period)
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
