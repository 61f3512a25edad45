#pragma once

#include <unordered_map>

#include <lifelab/neighbors.hpp>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// The cell at offset (dx, dy), wrapping around the grid's edges if needed.
std::optional<Cell> neighbor_at(const Cell& cell, int dx, int dy, const Grid& grid);

/// The 3×3 block with `cell` at its centre, in the form that `Rule::next_state` takes.
template <typename Cells>
unsigned block_around(const Cell& cell, const Cells& live, const Grid& grid) {
  unsigned block = 0;
  for (int i = 0; i < 9; ++i) {
    const auto neighbor = neighbor_at(cell, i % 3 - 1, i / 3 - 1, grid);
    block = block << 1 | (neighbor && live.contains(*neighbor) ? 1 : 0);
  }
  return block;
}

/// Every live cell adds one to each of its neighbors, so cells far from life are never visited.
template <typename Cells>
std::unordered_map<Cell, int> neighbor_counts(const Cells& live, const Grid& grid) {
  std::unordered_map<Cell, int> counts;
  for (const Cell& cell : live) {
    for (const Cell& neighbor : neighbors(cell, grid)) ++counts[neighbor];
  }
  return counts;
}

}  // namespace lifelab
