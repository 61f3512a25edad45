#include "analysis/predecessor/solver.hpp"

#include <algorithm>
#include <array>
#include <exception>

#include <lifelab/error.hpp>

#ifdef LIFELAB_SOLVER
#include <cadical.hpp>
#endif

namespace lifelab {

#ifdef LIFELAB_SOLVER

namespace {

/// Exceptions must not pass through CaDiCaL, so one is stored until the solver has returned.
struct Interrupter : CaDiCaL::Terminator {
  std::function<void()> check;
  std::exception_ptr failure;

  bool terminate() override {
    try {
      if (!failure) check();
    } catch (...) {
      failure = std::current_exception();
    }
    return failure != nullptr;
  }
};

}  // namespace

bool has_solver() { return true; }

std::optional<std::vector<Literal>> solve(const Formula& formula,
                                          const std::function<void()>& check) {
  Interrupter interrupter;
  interrupter.check = check;
  CaDiCaL::Solver solver;
  solver.set("quiet", 1);
  solver.set("phase", 0);   // tries dead cells first
  solver.set("lucky", 0);   // that shortcut may make all free cells live
  solver.set("factor", 0);  // from version 3, factoring would allocate its own variables
  solver.connect_terminator(&interrupter);
  const ClauseSink add = [&](std::span<const Literal> clause) {
    for (const Literal literal : clause) solver.add(literal);
    solver.add(0);
  };
  // A tautological clause declares the unknowns in order, in every version of CaDiCaL.
  const Literal last = std::ranges::max(formula.unknowns);
  add(std::array{last, -last});
  formula.write(add);

  constexpr int unsatisfiable = 20;
  if (solver.solve() == unsatisfiable) return std::nullopt;
  if (interrupter.failure) std::rethrow_exception(interrupter.failure);
  std::vector<Literal> chosen = formula.unknowns;
  std::erase_if(chosen, [&](Literal variable) { return solver.val(variable) < 0; });
  return chosen;
}

#else

bool has_solver() { return false; }

std::optional<std::vector<Literal>> solve(const Formula& /*formula*/,
                                          const std::function<void()>& /*check*/) {
  throw Error(
      "this lifelab was built without CaDiCaL, which finds predecessors; the wheels and the "
      "archives have it, and so does a build with -DLIFELAB_SOLVER=ON");
}

#endif

}  // namespace lifelab
