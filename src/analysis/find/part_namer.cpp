#include "analysis/find/parts.hpp"

namespace lifelab {
namespace {

std::shared_ptr<PlacedObject> outline_of(const Cells& cells) {
  const auto [first, last] = box_of(cells);
  return std::make_shared<PlacedObject>(PlacedObject{.width = last.x - first.x + 1,
                                                     .height = last.y - first.y + 1,
                                                     .cells = world_of(moved(cells, -1 * first))});
}

}  // namespace

const std::vector<PartNamer::Object>& PartNamer::objects_in(const Cells& cells,
                                                            const Cycle& cycle) {
  const auto [entry, is_new] = objects_.try_emplace(moved(cells, -1 * cells.front()));
  auto& [shape, objects] = *entry;
  if (!is_new) return objects;
  const auto whole =
      find_orbit(shape, stepper(), is_odd(world_.generation()), cycle.period.to_int64(), &context_);
  if (!whole) {  // its phases are too large to hold
    const auto kind = outline_of(shape);
    kind->apgcode = oversized_code(cycle.period, cycle.moves(), shape.size());
    kind->period = cycle.period.to_int64();
    kind->dx = cycle.shift.dx.to_int64();
    kind->dy = cycle.shift.dy.to_int64();
    return objects = {{{shape, kind}}};
  }
  for (const Orbit& orbit : namer_.split(*whole)) {
    context_.check();
    const auto kind = outline_of(orbit.phases.front());
    kind->apgcode = namer_.apgcode(orbit);
    kind->name = object_name(kind->apgcode, world_.rule());
    kind->period = orbit.period();
    kind->phase = namer_.phase(orbit, kind->apgcode);
    kind->dx = orbit.shift.x;
    kind->dy = orbit.shift.y;
    objects.push_back(
        {{orbit.phases.front(), kind}, orbit.moves() ? orbit.at(longest_object_period) : Cells{}});
  }
  return objects;
}

Part PartNamer::cluster(const Cells& cells) {
  auto& known = clusters_[moved(cells, -1 * cells.front())];
  if (!known) {
    const auto kind = outline_of(cells);
    kind->name = shape_name(kind->cells.with_rule(world_.rule()));
    known = kind;
  }
  return {cells, known};
}

}  // namespace lifelab
