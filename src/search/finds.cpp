#include "search/finds.hpp"

#include <utility>

#include <lifelab/file.hpp>

#include "support/text.hpp"

namespace lifelab {

PackedCells pack_cells(const Cells& cells) {
  PackedCells packed;
  if (cells.empty()) return packed;
  packed.reserve(2 * cells.size());
  const Cell corner = box_of(cells).first;
  for (const Cell& cell : cells) {
    for (const std::int64_t coordinate : {cell.x - corner.x, cell.y - corner.y}) {
      if (!std::in_range<std::uint16_t>(coordinate)) throw Error("a pattern grew too long to keep");
      packed.push_back(static_cast<std::uint16_t>(coordinate));
    }
  }
  return packed;
}

Cells unpack_cells(const PackedCells& packed) {
  Cells cells;
  cells.reserve(packed.size() / 2);
  for (std::size_t i = 1; i < packed.size(); i += 2) cells.push_back({{packed[i - 1], packed[i]}});
  return in_order(std::move(cells));
}

Finds::Finds(SearchGoal goal, const SearchOptions& options)
    : goal_(std::move(goal)),
      namer_(options.rule),
      wants_all_(options.all),
      wants_smallest_(options.smallest) {
  if (options.all && options.smallest)
    throw Error("a search gives either all results or the smallest, not both");
}

VerifiedFind Finds::verify(const Cells& cells) const { return identified(checked_orbit(cells)); }

std::vector<VerifiedFind> Finds::results_in(const Cells& cells) const {
  if (!goal_.separate) return {verify(cells)};
  std::vector<VerifiedFind> results;
  for (const Orbit& object : goal_.separate(checked_orbit(cells), namer_))
    results.push_back(identified(object));
  return results;
}

Orbit Finds::checked_orbit(const Cells& cells) const {
  const Stepper& stepper = namer_.stepper();
  auto orbit = cells.empty() ? std::nullopt : find_orbit(cells, stepper, false, goal_.period);
  if (!orbit || !goal_.accepts(*orbit)) {
    throw Error("internal error: this find is not what the search was for: " +
                printable(to_text(world_of(cells).with_rule(stepper.rule()))));
  }
  return std::move(*orbit);
}

VerifiedFind Finds::identified(const Orbit& orbit) const {
  const Cells* smallest = &orbit.phases.front();
  // A result is at generation 0, so it cannot be a phase that has the other background.
  for (std::int64_t time = 0; time < orbit.period(); time += namer_.stepper().blinks() ? 2 : 1) {
    if (orbit.phases[time].size() < smallest->size()) smallest = &orbit.phases[time];
  }
  return {namer_.apgcode(orbit), pack_cells(*smallest)};
}

World Finds::world(const VerifiedFind& find) const {
  const Rule& rule = namer_.stepper().rule();
  return world_of(unpack_cells(find.cells), World{}.with_rule(rule))
      .with_info({.name = object_name(find.apgcode, rule), .comments = {find.apgcode}});
}

void Finds::add(VerifiedFind find) {
  const std::int64_t population = std::ssize(find.cells) / 2;
  if (population >= bound_ || apgcodes_.contains(find.apgcode)) return;
  constexpr std::size_t overhead = 160;
  bytes_ += overhead + find.apgcode.size() + 2 * find.cells.size();
  apgcodes_.insert(kept_.emplace_back(std::move(find)).apgcode);
  if (!wants_all_) bound_ = wants_smallest_ ? population : 0;
}

}  // namespace lifelab
