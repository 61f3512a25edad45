#include "analysis/cycle.hpp"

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

Cycle shortest_cycle(const World& world, const Cycle& multiple, const Lookout& lookout) {
  return shortest(multiple, [&](const Cycle& part) {
    return Pair{world, lookout.run(world, part.period)}.is_in(part);
  });
}

World start_of_cycle(std::span<const World> history, const Cycle& cycle, const Lookout& lookout) {
  World inside = history.back();
  Pair outside;
  for (history = history.first(history.size() - 1);; history = history.first(history.size() - 1)) {
    if (history.empty()) return inside;
    outside = {history.back(), lookout.run(history.back(), cycle.period)};
    if (!outside.is_in(cycle)) break;
    inside = history.back();
  }
  while (inside.generation() - outside.now.generation() > 1) {
    const BigInt half = (inside.generation() - outside.now.generation()) / 2;
    const World now = lookout.run(outside.now, half);
    const Pair middle{now, cycle.period < half ? lookout.run(now, cycle.period)
                                               : lookout.run(outside.later, half)};
    if (middle.is_in(cycle)) {
      inside = now;
    } else {
      outside = middle;
    }
  }
  return inside;
}

}  // namespace lifelab
