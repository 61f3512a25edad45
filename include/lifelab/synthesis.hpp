// Finds and checks recipes that make a pattern from gliders.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lifelab/identify.hpp>

namespace lifelab {

struct SynthesisOptions {
  /// The most gliders to use, from 1 to 4. The search with four would take days to finish.
  int gliders = 3;
  /// 0 means one per core. The result does not depend on it.
  unsigned threads = 0;
};

/// The fewest gliders that can come from afar and become exactly `target`, in its position, or
/// nothing if `synthesis_range` has no such recipe. The recipe's comment says how long it takes.
///
/// Throws `Error` unless the target has 1 to 10,000 cells, and its rule is isotropic with two
/// states and has Life's glider. Progress is counted in batches of collisions.
std::optional<World> synthesize(const World& target, const SynthesisOptions& options = {},
                                const Control& control = {});

/// In words, the recipes of up to this many gliders that `synthesize` tries.
std::string synthesis_range(int gliders);

/// The facts about a whole pattern, which may hold several recipes or other things besides.
struct SynthesisCheck {
  std::int64_t gliders = 0;
  /// The other spaceships, still lifes and oscillators that it starts with.
  std::vector<ObjectCount> others{};
  /// The cells that belong to no object, such as lettering.
  std::int64_t loose_cells = 0;
  /// Whether all its spaceships can have come from any distance without touching an object. Empty
  /// if they can, but there are loose cells, whose past is unknown.
  std::optional<bool> from_afar{};
  /// If they cannot, which two objects would have touched.
  std::string obstacle{};
  /// What the pattern becomes.
  Identity makes{};
  World world{};  ///< the live cells that were checked
  /// If it consists of groups of objects that never come near each other, such as several recipes
  /// side by side, the same facts about each group that has gliders, taken alone. Groups are found
  /// only in a pattern that settles within 10,000 generations.
  std::vector<SynthesisCheck> parts{};
};

/// Checks a recipe on the plane, running it as `identify` does. History's marks are ignored.
SynthesisCheck check_synthesis(const World& recipe, const BigInt& limit = default_limit,
                               const SimulationOptions& options = {}, const Control& control = {});

}  // namespace lifelab
