// Internal access to a `World`, which is a `StateTree` of cells (tree/) with a `RuleDefinition`
// (rule/) and a `Grid`. A `Topology` says how a grid's edges are joined, and placement.hpp keeps
// cells on the grid. digest.hpp hashes the cells for checkpoints. Most other files here implement a
// public header.
#pragma once

#include <lifelab/world.hpp>

#include "world/tree/state_tree.hpp"

namespace lifelab {

struct World::Cells {
  StateTree tree;
};

struct WorldAccess {
  static const StateTree& states(const World& world) {
    static const StateTree none;
    return world.cells_ ? world.cells_->tree : none;
  }

  static World with_states(World world, StateTree cells) {
    world.cells_ = cells.occupied.root
                       ? std::make_shared<World::Cells>(World::Cells{std::move(cells)})
                       : nullptr;
    return world;
  }
};

// "A world's cells" can mean four things, so callers must pick one of these.

inline const StateTree& states_of(const World& world) { return WorldAccess::states(world); }
/// The cells that are not in state 0.
inline const Quadtree& occupied_cells(const World& world) { return states_of(world).occupied; }
/// The cells for which `RuleDefinition::is_live` is true.
Quadtree live_cells(const World& world);
/// Under History and Super, walls are the only annotations that affect other cells. So if there are
/// no walls, this returns the live cells under the two-state rule. Any other world is unchanged.
World without_annotations(const World& world);
/// The same, but throws `Error` unless the result has two states and a 3×3 neighborhood. `what` is
/// the subject of the message.
World with_two_states(const World& world, std::string_view what);
/// For two-state code. Throws `Error` if a cell has a higher state.
const Quadtree& cells_of(const World& world);

/// `world` with its cells replaced. They must lie on its grid and have states valid in its rule.
inline World with_states(World world, StateTree cells) {
  return WorldAccess::with_states(std::move(world), std::move(cells));
}
/// The same for cells in state 1.
inline World with_cells(World world, Quadtree cells) {
  return with_states(std::move(world), {std::move(cells)});
}

}  // namespace lifelab
