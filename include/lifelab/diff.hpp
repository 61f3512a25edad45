#pragma once

#include <optional>
#include <span>

#include <lifelab/world.hpp>

namespace lifelab {

/// The changes between two worlds. A cell that changes from one nonzero state to another appears in
/// `deaths` with its old state and in `births` with its new one.
struct Diff {
  World births;     ///< live only after
  World deaths;     ///< live only before
  World survivors;  ///< live in both

  friend bool operator==(const Diff&, const Diff&) = default;
};

/// Compares the stored cells of two worlds by position, ignoring their rules and grids. The deaths
/// keep the rule, grid and generation of `before`, and the others those of `after`.
Diff diff(const World& before, const World& after);

/// The point where a sequence of worlds stops following the rule.
struct Difference {
  BigInt generation{};
  World expected{};
  World found{};
  /// The diff from `expected` to `found`: births are extra cells, and deaths are missing cells.
  Diff diff{};
};

/// Finds the first of `worlds` that is not the next generation of the previous one. The rule, grid
/// and generation are taken from the first world only.
std::optional<Difference> first_difference(std::span<const World> worlds);

}  // namespace lifelab
