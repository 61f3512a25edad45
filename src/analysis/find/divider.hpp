#pragma once

#include <vector>

#include "analysis/find/part_namer.hpp"

namespace lifelab {

/// The objects of a listable world on the plane, and then the clusters of its other cells.
std::vector<Part> divide(const World& world, PartNamer& namer, AnalysisContext& context);

}  // namespace lifelab
