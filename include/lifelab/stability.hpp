#pragma once

#include <cstdint>
#include <optional>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// How many generations are looked at when no limit is given.
inline constexpr std::int64_t default_limit = 1'000'000;

struct Outcome {
  /// The first stable generation, or else the last one that was looked at.
  World world;
  /// Nothing if the world is not known to be stable. A steady state has period 1.
  std::optional<BigInt> period;
};

/// Runs until the world is stable, for at most `limit` generations or until a stop.
///
/// On a finite grid that is the first generation whose cells occur again. On the plane it is the
/// first one made only of still lifes, oscillators and spaceships that never meet again, and the
/// period is that of what stays behind. A cycle is seen only some time after it starts, so a limit
/// just past its start can be too early.
Outcome run_until_stable(World world, const BigInt& limit = default_limit,
                         const SimulationOptions& options = {}, const Control& control = {});

}  // namespace lifelab
