#pragma once

#include <vector>

#include "analysis/context.hpp"
#include "analysis/objects/cells.hpp"
#include "analysis/objects/shapes.hpp"

namespace lifelab {

/// One phase of a needle in one pose.
struct Form {
  World shape;  ///< at the origin
  Cells cells;
  Cell size;
  std::int64_t phase;
  Pose pose;
};

/// What to look for in a world.
struct Needle {
  /// All distinct. Among duplicates, the first pose and then the first phase is kept.
  std::vector<Form> forms;
  std::int64_t phases;

  /// Throws `Error` if the pattern is empty or too large.
  static Needle of(const World& pattern, const World& world, const AnalysisContext& context);
};

}  // namespace lifelab
