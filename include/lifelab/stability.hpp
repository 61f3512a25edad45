#pragma once

#include <cstdint>
#include <optional>

#include <lifelab/simulation.hpp>

namespace lifelab {

/// The default limit on the number of generations to run.
inline constexpr std::int64_t default_limit = 1'000'000;

struct Outcome {
  /// The first stable generation, or else the last one checked.
  World world;
  /// Empty if the world is not known to be stable. A steady state has period 1.
  std::optional<BigInt> period;
};

/// Runs until the world is stable, for at most `limit` generations or until a stop.
///
/// On a finite grid, the result is the first generation that recurs. On the plane, it is the first
/// one made only of still lifes, oscillators and spaceships that never meet again, and the period
/// ignores escaping spaceships. A cycle is detected some time after it starts, so a limit just past
/// its start may miss it. On any other grid, every cycle whose start and period are both within
/// the limit is found, and ruling one out can take twice the limit.
///
/// Generations in which spaceships only fly take no time, but count toward the limit. Ships that
/// circle a grid many times do take longer on a larger one, unless the whole pattern travels on a
/// plain torus. Under History and Super without walls, only the live cells must be stable, and the
/// result keeps its annotations.
///
/// `options.memory` applies separately to the run, to a copy that looks ahead, and to the lists of
/// its cells. A look that does not fit is skipped, so with too little memory there is no period.
Outcome run_until_stable(World world, const BigInt& limit = default_limit,
                         const SimulationOptions& options = {}, const Control& control = {});

}  // namespace lifelab
