// The library's own access to a `World`, which is a `Quadtree` of cells (tree/) with a
// `RuleDefinition` (rule/) and a `Grid`. A `Topology` says how a grid's edges are joined, and
// placement.hpp keeps cells between them. digest.hpp hashes the cells for checkpoints. Most other
// files here implement a public header.
#pragma once

#include <lifelab/world.hpp>

#include "world/tree/quadtree.hpp"

namespace lifelab {

struct World::Cells {
  Quadtree tree;
};

struct WorldAccess {
  static const Quadtree& cells(const World& world) {
    static const Quadtree none;
    return world.cells_ ? world.cells_->tree : none;
  }

  static World with_cells(World world, Quadtree cells) {
    world.cells_ =
        cells.root ? std::make_shared<World::Cells>(World::Cells{std::move(cells)}) : nullptr;
    return world;
  }
};

inline const Quadtree& cells_of(const World& world) { return WorldAccess::cells(world); }

/// `world` with other cells, which must lie on its grid.
inline World with_cells(World world, Quadtree cells) {
  return WorldAccess::with_cells(std::move(world), std::move(cells));
}

}  // namespace lifelab
