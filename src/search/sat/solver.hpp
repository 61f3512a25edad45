#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace lifelab {

/// A variable's number, from 1 up, means that it is true. Its negative means that it is false.
using Literal = int;
using Literals = std::vector<Literal>;
/// The variable that is always true.
inline constexpr Literal true_literal = 1;

enum class SatAnswer { yes, no, unknown };
inline constexpr int any_conflicts = -1;

/// CaDiCaL. Clauses may be added between calls of `solve`, which keep what they have learned.
class SatSolver {
 public:
  /// Throws `Error` if the build has no solver.
  SatSolver();
  SatSolver(const SatSolver&) = delete;
  SatSolver& operator=(const SatSolver&) = delete;
  ~SatSolver();

  /// Returns the first of `count` new variables.
  Literal add_variables(int count);
  /// At least one of the literals must hold.
  void add(std::span<const Literal> clause);
  void add(std::initializer_list<Literal> clause) { add(std::span{clause.begin(), clause.size()}); }

  /// Whether the clauses and the assumptions can all hold. It gives up after this many conflicts,
  /// which bounds the work in a repeatable way.
  SatAnswer solve(const Literals& assumptions, int conflicts);
  /// In the solution that `solve` has just found, before any clause is added.
  [[nodiscard]] bool holds(Literal literal) const;

  /// Called often. An exception from it ends `solve`, which may be called again.
  std::function<void()> check = [] {};

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lifelab
