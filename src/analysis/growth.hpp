#pragma once

#include <optional>
#include <vector>

#include "analysis/motion.hpp"
#include "analysis/probe.hpp"

namespace lifelab {

/// A world that is known to grow forever. emissions.hpp finds what it emits, and growth_code.hpp
/// computes its code.
struct Growth {
  World world;  ///< a generation after which the growth is regular
  bool is_linear;
  /// After this many generations every part of it recurs, moved by one of the `shifts`.
  std::int64_t recurrence;
  Cells shifts;
  std::vector<Motion::Source> sources;  ///< only of linear growth

  /// The period after which all the sources recur together.
  [[nodiscard]] std::optional<std::int64_t> period() const;
  /// The origin for lists of its cells.
  [[nodiscard]] Offset origin() const { return {world.bounds()->x, world.bounds()->y}; }
};

struct GrowthVerdict {
  std::optional<Growth> growth{};
  /// If the trend will end, a number of generations for which it still holds.
  BigInt lasts{};
};

/// Checks that a world on the plane, whose probe shows a rising `trend`, follows it forever.
///
/// Two things must hold. First, every cell and its surroundings recur at one of a few velocities,
/// so the world consists of periodic parts in uniform motion, with no counter or fuse. Second,
/// HashLife confirms the predicted population up to a generation by which such parts would have
/// collided, if they ever do.
GrowthVerdict confirm_growth(const World& world, const Probe& seen, const Trend& trend,
                             const AnalysisContext& context);

}  // namespace lifelab
