// Searches for spaceships, oscillators and still lifes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <lifelab/world.hpp>

namespace lifelab {

struct SearchOptions {
  /// Any rule with two states on the 3×3 block that has the symmetry that the search uses.
  Rule rule{};
  /// Gives every result, once up to symmetry and phase, instead of the first.
  bool all = false;
  /// Looks for the result with the fewest cells.
  bool smallest = false;
  /// In bytes. 0 means the default.
  std::uint64_t memory = 0;
};

/// `odd` and `even` mirror a ship about a column or between two. `gutter` is `odd` with an empty
/// middle column.
enum class ShipSymmetry { none, odd, even, gutter };

/// Orthogonal spaceships of any length that move `distance` cells in exactly `period` generations.
struct SpaceshipQuery {
  int distance = 1;
  int period = 2;
  /// The most columns that all phases cover together. Without it, each width is tried in turn.
  std::optional<int> width{};
  std::optional<ShipSymmetry> symmetry{};
};

/// Patterns of exactly `period` whose phases all fit in a box.
struct OscillatorQuery {
  int period = 2;
  int width = 0;
  int height = 0;
  /// How far the pattern moves in one period.
  Cell move{};
  /// By the census's name.
  std::string symmetry = "C1";
};

}  // namespace lifelab
