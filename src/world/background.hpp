// Under a live background a world stores its dead cells, but boards, arrays and densities describe
// the live ones. These functions convert between the two.
#pragma once

#include <lifelab/world.hpp>

namespace lifelab {

/// Whether the rule's background is live in any generation.
bool has_live_background(const Rule& rule);

/// A variant of the rule whose worlds always store their live cells, and have only dead cells
/// outside a box. Under B0 it runs only on a finite grid, and cannot be written to a file.
Rule without_background(const Rule& rule);

/// The generation that is `generations` before the world's. If that is negative, it is the first
/// one with the right background, which alternates under some rules.
BigInt earlier_generation(const World& world, const BigInt& generations);

/// The world with every cell of `window` flipped.
World inverted(const World& world, const Window& window);

/// Returns the world `inverted` in `window` if the background is live, and unchanged otherwise.
/// This turns the live cells of `window` into the cells that the world must store.
World against_background(const World& world, const Window& window);

/// Converts between the population and the number of live cells, for a world with the rule, grid
/// and generation of `setting`. On an infinite grid the number is unchanged.
BigInt against_background(const World& setting, const BigInt& population);

}  // namespace lifelab
