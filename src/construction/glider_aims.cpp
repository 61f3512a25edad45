#include "construction/glider_aims.hpp"

#include <unordered_set>

#include <fmt/core.h>

#include "support/text.hpp"

namespace lifelab {

GliderAims::GliderAims(const Namer& namer) : namer_(namer) {
  const Stepper& stepper = namer.stepper();
  const Cells glider{{{1, 0}}, {{2, 1}}, {{0, 2}}, {{1, 2}}, {{2, 2}}};
  if (is_two_state_3x3(stepper.rule()) && !background_is_live(stepper.rule(), true)) {
    const auto orbit = find_orbit(glider, stepper, false, period);
    if (orbit && orbit->period() == period && orbit->shift == Cell{1, 1} &&
        namer.orientations().size() == 8)
      courses_ = courses_of(glider, namer);
  }
  if (courses_.size() != 4) {
    throw Error(fmt::format("a synthesis needs an isotropic two-state rule with the glider, not {}",
                            abbreviate(stepper.rule().to_string())));
  }
  const RuleTable& next = RuleDefinition::of(stepper.rule()).table;
  for (int form = 0; form < 4 * period; ++form) {
    const int direction = form / period;
    const int phase = form % period;
    for_each_block(courses_[direction].orbit.phases[phase], [&](const Cell& cell, unsigned own) {
      for (unsigned other = 1; own != 0 && other < sites_.size(); ++other) {
        if ((own & other) != 0 || next[own | other] != (next[own] || next[other]))
          sites_[other].push_back({direction, phase, cell});
      }
    });
  }
}

// A glider is identified by its direction, and its phase and place at time 0. Going forward in
// time, each is marked when it first interacts, so only an unmarked one can have come this far.
void GliderAims::for_each(const Pairing& base, std::int64_t from, std::int64_t to,
                          const Visit& visit) const {
  std::vector<Cells> states{cells_of_movers(base.movers, 0)};
  Box area = box_of(states.back());
  while (std::ssize(states) <= base.contact + to) {
    Cells next = namer_.stepper().next(states.back(), false);
    if (next.empty()) break;
    const auto [first, last] = box_of(next);
    area = box_of(in_order({{first}, {last}, {area.first}, {area.last}}));
    states.push_back(std::move(next));
  }
  area = area.widened(std::ssize(states) / period + 8);
  const Cell size = area.last - area.first + Cell{1, 1};
  std::vector<std::uint16_t> marks(size.x * size.y);  // a bit for each direction and phase
  std::unordered_set<Word> shapes;
  for (std::int64_t time = 0; time < std::ssize(states); ++time) {
    std::vector<Mover> arrivals;
    for_each_block(states[time], [&](const Cell& centre, unsigned block) {
      for (const auto& [direction, now, cell] : sites_[block]) {
        const std::int64_t phase = (now - time) & (period - 1);
        const Cell place =
            centre - cell - (time + phase) / period * courses_[direction].orbit.shift;
        std::uint16_t& mark = marks[(place.y - area.first.y) * size.x + place.x - area.first.x];
        const auto bit = static_cast<std::uint16_t>(1 << (direction * period + phase));
        if ((mark & bit) != 0) continue;
        mark |= bit;
        if (time >= base.contact + from) arrivals.push_back({&courses_[direction], place, phase});
      }
    });
    for (const Mover& glider : arrivals) {
      const auto met_earlier = [&](const Mover& other) {
        return first_contact(glider, other, namer_.stepper(), 0).has_value();
      };
      if (std::ranges::any_of(base.movers, met_earlier)) continue;
      Cells cells;
      std::ranges::merge(states[time], glider.at(time), std::back_inserter(cells), std::less{});
      if (!shapes.insert(shape_key(cells, namer_)).second) continue;
      Pairing longer{base.movers, time};
      longer.movers.push_back(glider);
      if (!visit(longer, cells)) return;
    }
  }
}

}  // namespace lifelab
