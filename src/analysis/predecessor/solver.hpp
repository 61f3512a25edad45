// Running Life backward is a SAT problem. Each cell of each generation is a variable, the rule ties
// it to the nine cells before it (by `Implication`s), and the last generation is known.
// predecessor.cpp encodes that as a `Formula`, which `solve` hands to CaDiCaL.
#pragma once

#include <functional>
#include <optional>
#include <span>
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

/// A variable's number, from 1 up, means that it is true. Its negative means that it is false.
using Literal = int;
/// Takes a clause: some literals, of which at least one must hold.
using ClauseSink = std::function<void(std::span<const Literal>)>;

struct Formula {
  /// The variables whose values are wanted. Any others are auxiliary.
  std::vector<Literal> unknowns;
  /// Emits the clauses one by one, because there are too many to keep a second copy.
  std::function<void(const ClauseSink&)> write;
};

/// Whether this build has the solver.
bool has_solver();

/// The unknowns that are true in a solution, or nothing if there is no solution. `check` is called
/// often, and an exception from it ends the search.
std::optional<std::vector<Literal>> solve(const Formula& formula,
                                          const std::function<void()>& check);

}  // namespace lifelab
