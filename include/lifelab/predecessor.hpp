#pragma once

#include <cstdint>
#include <optional>

#include <lifelab/simulation.hpp>

namespace lifelab {

struct PredecessorOptions {
  /// How far outside the world's bounds a predecessor's cells may lie. If not given, it is the
  /// whole of a finite grid, and elsewhere two more than the number of generations.
  std::optional<std::int64_t> margin{};
};

/// A world that becomes exactly `world` after `generations`, or nothing if it is proved that
/// there is none within the margin. The rule must have two states and range 1.
///
/// The search may take very long. It cannot tell how far it has come, so its progress stays at 0.
/// Throws `Error` if the
/// problem is too large, or if lifelab was built without its solver.
std::optional<World> predecessor(const World& world, const BigInt& generations = 1,
                                 const PredecessorOptions& options = {},
                                 const Control& control = {});

}  // namespace lifelab
