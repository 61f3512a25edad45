// Access to a `StateTree` by squares. Its trees are called *planes*: the occupied cells, then the
// digits. A `StateLeaf` is 64×64 cells of every plane, and converts to one byte per cell.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "world/tree/builder.hpp"
#include "world/tree/state_tree.hpp"

namespace lifelab {

inline constexpr std::size_t most_planes = 1 + StateTree::most_digits;

/// The states of 64×64 cells, in reading order.
using StateBytes = std::array<std::uint8_t, leaf_size * leaf_size>;

struct StateLeaf {
  std::array<Bitmap, most_planes> planes{};

  static StateLeaf of(const StateBytes& states);
  [[nodiscard]] StateBytes bytes() const;
};

/// The same square of each plane.
using StateNodes = std::array<NodePtr, most_planes>;
/// As `square_at`.
StateNodes state_nodes_at(const StateTree& tree, const BigInt& x, const BigInt& y, int level);

/// A non-owning `StateNodes`, for traversals.
struct StateSquare {
  NodeKey<most_planes> nodes{};

  static StateSquare of(const StateNodes& owners);
  [[nodiscard]] bool is_empty() const { return nodes[0] == nullptr; }
  [[nodiscard]] StateSquare quadrant(unsigned i) const;
  /// For a square of `leaf_level`.
  [[nodiscard]] StateLeaf leaf() const;
};

/// Cuts the cells into leaves from `origin`, and calls `visit(column, row, leaf)` in reading order
/// for those that are not empty. Columns and rows count modulo 2^64.
void for_each_leaf(
    const StateTree& tree, const Offset& origin,
    const std::function<void(std::uint64_t, std::uint64_t, const StateLeaf&)>& visit);

/// As `for_each_run`, with `visit(x, y, length, state)` for each run of one state. No cell may lie
/// to the left of `origin`, or above it.
void for_each_state_run(
    const StateTree& tree, const Offset& origin,
    const std::function<void(std::uint64_t, std::uint64_t, std::uint64_t, int)>& visit);

/// A `QuadtreeBuilder` for each plane. No cell may be added twice.
struct StateTreeBuilder {
  void add(const Cell& cell, int state);
  void add_leaf(std::int64_t column, std::int64_t row, const StateLeaf& leaf);
  StateTree finish();

  std::array<QuadtreeBuilder, most_planes> planes;
};

}  // namespace lifelab
