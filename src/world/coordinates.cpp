// Worlds to and from arrays of coordinates.

#include <fmt/core.h>

#include <lifelab/buffer.hpp>

#include "support/poll.hpp"
#include "world/access.hpp"
#include "world/tree/builder.hpp"

namespace lifelab {

World from_coordinates(std::span<const Cell> cells, const Rule& rule, const Grid& grid,
                       std::span<const std::uint8_t> states) {
  if (!states.empty() && states.size() != cells.size())
    throw Error(fmt::format("there are {} cells, but {} states", cells.size(), states.size()));
  std::vector<QuadtreeBuilder> by_state(rule.states());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i % 1024 == 0) poll_control(16);
    const int state = states.empty() ? 1 : states[i];
    if (state >= rule.states())
      throw Error(fmt::format("a state is from 0 to {}, not {}", rule.states() - 1, state));
    if (state != 0) by_state[state].add(cells[i]);
  }
  World world;
  for (int state = rule.states() - 1; state > 0; --state) {
    if (const Quadtree tree = by_state[state].finish(); tree.root)
      world |= with_states({}, StateTree::uniform(tree, state));
  }
  return World{}.with_rule(rule).on(grid).with_cells_of(world);
}

std::vector<Cell> coordinates(const World& world) {
  World::Iterator next = world.begin();  // throws if there are too many
  std::vector<Cell> cells(static_cast<std::size_t>(world.population().to_int64()));
  for (std::size_t i = 0; i < cells.size(); ++i, ++next) {
    if (i % 1024 == 0) poll_control(16);
    cells[i] = *next;
  }
  return cells;
}

}  // namespace lifelab
