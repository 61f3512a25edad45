// The infobox statistics of a still life, an oscillator or a spaceship. `add_statistics` runs it
// for a period and lists each `Phase`. symmetry.hpp compares those, `RuleUse` notes the conditions
// that occur in them, and `CellChanges` finds the period of each cell.
#pragma once

#include <lifelab/identify.hpp>

#include "analysis/context.hpp"

namespace lifelab {

/// `identity` has the kind, the period and the apgcode of `world`. What would take too long or too
/// much memory is left out. Throws `AnalysisContext::Stopped`.
void add_statistics(Identity& identity, const World& world, const AnalysisContext& context);

}  // namespace lifelab
