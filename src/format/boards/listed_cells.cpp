#include "format/boards/listed_cells.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace lifelab {

void ListedCells::add(const Cell& cell, std::string_view state) {
  state = without_zero_fraction(state);
  const auto higher = higher_state(state, reading_.states());
  const Meaning meaning = usual_meaning(weight_of(state));
  if (meaning == Meaning::dead) return;
  if (!higher && meaning == Meaning::unknown) {
    reading_.lines.fail(
        fmt::format("the state {} is neither 0 nor 1; for more states, give their rule with --rule",
                    quote(state)));
  }
  QuadtreeBuilder& builder = by_state_[higher.value_or(1)];
  reading_.allow_memory(builder);
  builder.add(cell);
}

Pattern ListedCells::finish() {
  StateTree cells;
  for (auto& [state, builder] : by_state_) {
    const Quadtree more = builder.finish();
    if (combine(cells.occupied, more, set_intersection).root)
      reading_.lines.fail_at(0, "a cell is listed twice, with different states");
    cells = combine(cells, StateTree::uniform(more, state), set_union);
  }
  return reading_.finish(cells);
}

}  // namespace lifelab
