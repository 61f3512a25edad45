// Under a live background a world holds its dead cells. Boards, arrays and densities are about the
// live ones, and these functions convert between the two.
#pragma once

#include <lifelab/world.hpp>

namespace lifelab {

/// Whether the rule's background is live in any generation.
bool has_live_background(const Rule& rule);

/// The same rule for worlds that hold their live cells in every generation, and have only dead
/// cells beyond a box. Under B0 it runs only on a finite grid, and files cannot name it.
Rule without_background(const Rule& rule);

/// The world with every cell of `window` flipped.
World inverted(const World& world, const Window& window);

/// Under a live background, the world `inverted` in `window`. Otherwise it is
/// unchanged. So a world that was given the live cells of `window` then holds the right ones.
World against_background(const World& world, const Window& window);

/// Turns the population of a world with the rule, grid and generation of `setting` into its number
/// of live cells, and the reverse. On an infinite grid it is unchanged.
BigInt against_background(const World& setting, const BigInt& population);

}  // namespace lifelab
