// The infobox statistics of a still life, an oscillator or a spaceship. `add_statistics` runs it
// for a period and lists each phase. symmetry.cpp compares those, `RuleUse` notes the conditions
// that occur in them, and `CellChanges` finds the period of each cell.
#pragma once

#include <lifelab/identify.hpp>

#include "analysis/objects/naming.hpp"

namespace lifelab {

/// `identity` has the kind, the period and the apgcode of `world`. What would take too long or too
/// much memory is left out.
void add_statistics(Identity& identity, const World& world, const AnalysisContext& context);

/// Whether one of the namer's orientations, plus a translation, maps `a` to `b`.
bool are_alike(const Cells& a, const Cells& b, const Namer& namer);
/// The name of the symmetry group of `cells`. On a square grid the name also says where its mirrors
/// and its centre lie, as in Catagolue.
std::string symmetry_of(const Cells& cells, const Namer& namer);

}  // namespace lifelab
