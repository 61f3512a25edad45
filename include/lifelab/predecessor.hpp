#pragma once

#include <cstdint>
#include <optional>

#include <lifelab/simulation.hpp>

namespace lifelab {

struct PredecessorOptions {
  /// How far outside the world's bounds a predecessor's cells may lie.
  std::optional<std::int64_t> margin{};
};

/// The margin that is used if none is given. Empty for a finite grid, which is searched whole.
inline std::optional<BigInt> default_margin(const Grid& grid, const BigInt& generations) {
  return grid.is_finite() ? std::nullopt : std::optional{generations + 2};
}

/// A world that becomes exactly `world` after `generations`, or nothing if it is proved that
/// there is none within the margin. The rule must have two states and range 1.
///
/// The search can take a very long time. It cannot estimate its progress, so it always reports 0.
/// Throws `Error` if the problem is too large, or if lifelab was built without its solver.
std::optional<World> predecessor(const World& world, const BigInt& generations = 1,
                                 const PredecessorOptions& options = {},
                                 const Control& control = {});

}  // namespace lifelab
