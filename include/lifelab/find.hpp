// Locates patterns and objects in a world.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// One occurrence of a needle. To get its cells, run the needle for `phase` generations, swap left
/// and right if it is `flipped`, turn it clockwise by `rotation` degrees, and move it to (x, y).
struct Match {
  /// Its bounds. On a torus they may reach past the right or the bottom edge.
  BigInt x{};
  BigInt y{};
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t phase = 0;
  int rotation = 0;
  bool flipped = false;
  World cells{};  ///< with the rule, the grid and the generation of the world
  /// As in a `PlacedObject`.
  std::string direction{};
  std::optional<BigInt> lane{};
  std::optional<BigInt> timing{};
};

/// The isolated occurrences of `needle` in `world`, in any phase and orientation, each once and in
/// reading order. The needle runs under the world's rule. It has several phases only if it is
/// periodic or a gun. An occurrence is isolated if no other cell touches it in this generation or
/// the next, and both it and the rest of the world evolve in that step as they would alone.
///
/// - A gun matches without the ships that it has released. A needle with a period above 1,024, or
///   over 2^21 cells in all its phases, matches only as given.
/// - Only the orientations in which the needle behaves the same are tried. If several fit, the
///   match has no flip and the smallest rotation: an upright blinker is phase 1 of `3o!`.
/// - States must match, except the annotations of History and Super in a world without walls. Under
///   a range rule, cells touch if they are within the range.
/// - The test of isolation ignores the edges of a box. A match may not cross a twisted or shifted
///   edge, or be within two cells of a live cell across it.
///
/// With a `limit`, at most that many are returned. Throws `Error` if the needle is empty or very
/// large, or if there are too many to list. Progress is counted in cells.
std::vector<Match> find(const World& needle, const World& world,
                        std::optional<std::uint64_t> limit = {},
                        const SimulationOptions& options = {}, const Control& control = {});

struct Matches {
  BigInt count{};
  std::int64_t phases = 0;  ///< of the needle
  std::vector<Match> listed{};
};

/// Counts the occurrences, even if there are too many to list, and lists up to `limit` of them.
Matches count_matches(const World& needle, const World& world,
                      std::optional<std::uint64_t> limit = 0, const SimulationOptions& options = {},
                      const Control& control = {});

/// A strict object with its position, or a cluster of cells that is not periodic by itself. Such a
/// cluster has no apgcode and no period.
struct PlacedObject {
  /// Its bounds, as in a `Match`.
  BigInt x{};
  BigInt y{};
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::string apgcode{};
  std::string name{};  ///< empty if it has none
  std::optional<std::int64_t> period{};
  /// The generations since it had the shape that its apgcode encodes, in any orientation. If
  /// that shape occurs in several orientations, as a glider's does, one is used consistently.
  std::int64_t phase = 0;
  /// How far a spaceship moves in one period.
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  World cells{};

  /// These three are empty except for a spaceship, and do not change as it flies on the plane.
  /// They follow its centre, averaged over a period, and are rounded down.
  std::string direction{};  ///< `N`, `NE` and so on, with north up; `NNE` if oblique
  /// How far to the left of (0, 0) it passes. For a ship flying south-east that is x - y.
  std::optional<BigInt> lane{};
  /// The generation in which it is nearest to (0, 0). Rotations and reflections preserve it.
  std::optional<BigInt> timing{};
};

/// Splits the current generation into objects, in reading order. Each cell is in exactly one.
/// An object is judged by how it runs alone on the plane, for periods up to 1,024. A spaceship with
/// its sparks is one object, as is an oscillator with the gliders that it reflects. Rules and grids
/// are treated as by `find`.
/// Throws `Error` if the world is too large to list, or under a range rule with B0.
std::vector<PlacedObject> objects(const World& world, const SimulationOptions& options = {},
                                  const Control& control = {});

/// Splits a world wherever at least `gap` empty rows or columns separate its cells, so by default
/// a piece is the cells that touch, even at a corner. The pieces keep their positions and states,
/// and are in the reading order of their first cells. They do not cross the edges of a grid.
std::vector<World> components(const World& world, const BigInt& gap = 1);

}  // namespace lifelab
