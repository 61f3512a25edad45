#pragma once

#include <vector>

#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// "If these cells of a block have these states, its centre is `next`, whatever the others are." In
/// Life, any four live neighbors imply a dead cell.
struct Implication {
  unsigned known;  ///< the cells that matter, as bits of a block
  unsigned live;   ///< those of them that are live
  bool next;
};

/// The whole rule as minimal implications, with no redundant cell. The fewer cells an implication
/// names, the sooner a solver can use it.
std::vector<Implication> implications_of(const RuleTable& table);

}  // namespace lifelab
