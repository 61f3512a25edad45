#pragma once

#include <optional>

#include "analysis/probe.hpp"

namespace lifelab {

struct Growth {
  /// Of the gun or puffer, if the growth is linear.
  std::optional<std::int64_t> period;
};

/// Checks that a world on the plane, whose probe shows a rising `trend`, keeps to it for ever.
///
/// Two things must hold. Every cell, with all about it, recurs at one of a few velocities, so that
/// the world is made of periodic parts in uniform motion and nothing in it counts or burns down.
/// And HashLife finds the foretold population up to a generation by which such parts, if they were
/// ever to collide, have done so.
std::optional<Growth> confirm_growth(const World& world, const Probe& seen, const Trend& trend,
                                     const AnalysisContext& context);

}  // namespace lifelab
