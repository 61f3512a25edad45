#include "support/poll.hpp"

#include <exception>
#include <utility>

#include <lifelab/control.hpp>

#include "support/stack.hpp"

namespace lifelab {
namespace {

/// One call of `with_control`.
struct ControlScope {
  const Control& control;
  ControlScope* outer;
  std::exception_ptr failure{};  ///< what a poll threw
};

thread_local ControlScope* innermost_scope = nullptr;

void check_scopes() {
  // A handler may call the library, which must not call the handler again.
  ControlScope* const innermost = std::exchange(innermost_scope, nullptr);
  std::exception_ptr failure;
  for (ControlScope* scope = innermost; scope != nullptr && !failure; scope = scope->outer) {
    try {
      if (!scope->failure) scope->control.check({});
    } catch (...) {
      scope->failure = std::current_exception();
    }
    failure = scope->failure;
  }
  innermost_scope = innermost;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void poll_control(std::size_t steps) {
  thread_local std::size_t steps_done = 0;
  steps_done += steps;
  if (steps_done < steps_between_polls) return;
  steps_done = 0;
  on_calling_thread(check_scopes);
}

void detail::call_with_control(const Control& control, const std::function<void()>& work) {
  if (control.is_stopped()) throw StoppedError{};
  ControlScope scope{control, innermost_scope};
  innermost_scope = &scope;
  try {
    work();
  } catch (...) {
    // A poll's exception takes priority: a reader may have turned it into a `ParseError`.
    if (!scope.failure) scope.failure = std::current_exception();
  }
  innermost_scope = scope.outer;
  if (scope.failure) std::rethrow_exception(scope.failure);
}

}  // namespace lifelab
