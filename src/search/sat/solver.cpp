#include "search/sat/solver.hpp"

#include <exception>
#include <utility>

#include <lifelab/search.hpp>

#ifdef LIFELAB_SOLVER
#include <cadical.hpp>
#endif

namespace lifelab {

#ifdef LIFELAB_SOLVER

struct SatSolver::State : CaDiCaL::Terminator {
  CaDiCaL::Solver solver;
  int variables = 0;
  std::function<void()> check;
  /// Exceptions must not pass through CaDiCaL, so one is stored until the solver has returned.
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

bool has_solver() { return true; }

SatSolver::SatSolver() : state_(std::make_unique<State>()) {
  CaDiCaL::Solver& solver = state_->solver;
  solver.set("quiet", 1);
  solver.set("phase", 0);   // tries dead cells first
  solver.set("lucky", 0);   // that shortcut may make all free cells live
  solver.set("factor", 0);  // from version 3, factoring would allocate its own variables
  solver.connect_terminator(state_.get());
  add({add_variables(1)});
}

Literal SatSolver::add_variables(int count) {
  const Literal last = state_->variables += count;
  add({last, -last});  // declares them in order, in every version of CaDiCaL
  return last - count + 1;
}

void SatSolver::add(std::span<const Literal> clause) {
  for (const Literal literal : clause) state_->solver.add(literal);
  state_->solver.add(0);
}

SatAnswer SatSolver::solve(const Literals& assumptions, int conflicts) {
  check();
  state_->check = check;
  for (const Literal literal : assumptions) state_->solver.assume(literal);
  state_->solver.limit("conflicts", conflicts);
  const int answer = state_->solver.solve();
  if (state_->failure) std::rethrow_exception(std::exchange(state_->failure, nullptr));
  return answer == 10 ? SatAnswer::yes : answer == 20 ? SatAnswer::no : SatAnswer::unknown;
}

bool SatSolver::holds(Literal literal) const {
  return (state_->solver.val(literal < 0 ? -literal : literal) > 0) == (literal > 0);
}

#else

struct SatSolver::State {};

bool has_solver() { return false; }

SatSolver::SatSolver() {
  throw Error(
      "this lifelab was built without CaDiCaL, which finds predecessors and completions; the "
      "wheels and the archives have it, and so does a build with -DLIFELAB_SOLVER=ON");
}

// No solver can exist, so these are never called.
Literal SatSolver::add_variables(int /*count*/) { std::terminate(); }
void SatSolver::add(std::span<const Literal> /*clause*/) { std::terminate(); }
SatAnswer SatSolver::solve(const Literals& /*assumptions*/, int /*conflicts*/) { std::terminate(); }
bool SatSolver::holds(Literal /*literal*/) const { std::terminate(); }

#endif

SatSolver::~SatSolver() = default;

}  // namespace lifelab
