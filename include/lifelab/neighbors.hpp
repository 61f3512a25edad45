#pragma once

#include <unordered_map>
#include <vector>

#include <lifelab/cell.hpp>
#include <lifelab/grid.hpp>
#include <lifelab/world.hpp>

namespace lifelab {

/// The eight cells around `cell`, in reading order. A box leaves out those beyond its edges.
/// Other grids join their edges, so a cell can appear twice, or be its own neighbor.
std::vector<Cell> neighbors(const Cell& cell, const Grid& grid = {});

/// The number of live neighbors of every cell that has any, in the neighborhood of the rule.
/// A weighted rule gives the sum of their weights. A cell never counts itself, even under `M1`.
std::unordered_map<Cell, int> neighbor_counts(const World& world);

}  // namespace lifelab
