#include "analysis/objects/orbit.hpp"

#include <cassert>

#include "support/bits.hpp"

namespace lifelab {

Cells Orbit::at(std::int64_t time) const {
  const std::int64_t turns = floor_div(time, period());
  return moved(phases[time - turns * period()], turns * shift);
}

std::optional<Orbit> find_orbit(const Cells& cells, const Stepper& stepper, bool is_odd,
                                std::int64_t longest, const AnalysisContext* context) {
  assert(!cells.empty());
  constexpr std::size_t most_cells = 1 << 23;  // in all phases together
  Orbit orbit{.phases = {cells}, .shift = {}, .starts_odd = is_odd};
  for (std::size_t held = cells.size(); orbit.period() <= longest && held <= most_cells;) {
    if (context != nullptr && held > 4096) {  // small orbits are common, and finish quickly
      context->check();
      context->check_room(held);
    }
    Cells next = stepper.next(orbit.phases.back(), orbit.is_odd_at(orbit.period() - 1));
    if (next.empty()) break;
    orbit.shift = next.front() - cells.front();
    const auto is_shifted = [&](const Cell& now, const Cell& then) {
      return now - then == orbit.shift;
    };
    const bool has_background = !stepper.blinks() || orbit.period() % 2 == 0;
    if (has_background && std::ranges::equal(next, cells, is_shifted)) return orbit;
    held += next.size();
    orbit.phases.push_back(std::move(next));
  }
  return std::nullopt;
}

}  // namespace lifelab
