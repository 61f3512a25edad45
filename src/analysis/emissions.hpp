#pragma once

#include <vector>

#include <lifelab/identify.hpp>

#include "analysis/growth.hpp"

namespace lifelab {

/// What linear growth emits in one period of its sources, commonest first. Empty unless it is all
/// separate objects (a wick is not). Throws `AnalysisContext::Stopped`.
std::vector<Emission> emissions_of(const Growth& growth, const AnalysisContext& context);

}  // namespace lifelab
