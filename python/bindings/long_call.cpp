#include "long_call.hpp"

#include <thread>

namespace lifelab::python {
namespace {

/// Before 3.14, Python ends a daemon thread that wants the GIL during shutdown by unwinding its
/// stack, which would abort the process on the way through C++. This puts such a thread to sleep,
/// as later versions do. `call` must throw nothing else.
void call_or_sleep(const std::function<void()>& call) {
  struct Sleeper {
    bool has_returned = false;
    ~Sleeper() {
      while (!has_returned) std::this_thread::sleep_for(std::chrono::hours{1});
    }
  } sleeper;
  call();
  sleeper.has_returned = true;
}

/// Inlined into a destructor, `call_or_sleep` would abort before it could sleep. No compiler
/// inlines a call through a volatile pointer.
const volatile auto outlast_shutdown = &call_or_sleep;

void take_gil(PyThreadState* thread) {
  outlast_shutdown([&] { PyEval_RestoreThread(thread); });
}

/// Python code may release the GIL and take it again at any time.
void call_back(nb::handle function, const nb::tuple& arguments) {
  PyObject* result = nullptr;
  outlast_shutdown([&] { result = PyObject_CallObject(function.ptr(), arguments.ptr()); });
  checked(result);
}

}  // namespace

bool is_large(const World& world) {
  constexpr std::int64_t few_cells = 256;
  constexpr std::int64_t small_area = 1 << 20;
  if (world.population() <= few_cells) return false;
  if (world.population() > small_area) return true;
  const Window bounds = *world.bounds();
  return bounds.width * bounds.height > small_area;
}

void warn(const std::string& message) {
  call_back(nb::module_::import_("warnings").attr("warn"), nb::make_tuple(to_python(message)));
}

LongCall::LongCall(const ProgressChoice& progress, const char* unit) {
  const nb::object& choice = progress.object;
  if (choice.is(Py_True)) {
    progress_ = package("_progress", "Bar")(unit);
    has_bar_ = true;
  } else if (PyCallable_Check(choice.ptr()) != 0) {
    progress_ = choice;
  } else if (!choice.is(Py_False) && !choice.is_none()) {
    refuse(choice, "True, False or a function of (done, total) for progress");
  }
}

void LongCall::run_unlocked(const std::function<void()>& work) {
  thread_ = PyEval_SaveThread();
  try {
    work();
    if (progress_.is_valid()) visit_python([this] { report(); });
  } catch (...) {
    if (!failure_) failure_ = std::current_exception();
  }
  take_gil(thread_);
  if (has_bar_) call_back(progress_.attr("close"), nb::tuple{});
  if (failure_) std::rethrow_exception(failure_);
}

Control LongCall::control() {
  const auto on_progress = [this](const Progress& progress) {
    if (progress_.is_valid()) unreported_ = progress;
    visit_if_due();
  };
  const auto on_warning = [this](const std::string& message) {
    visit_python([&] { warn(message); });
    poll();
  };
  return {stop_.get_token(), on_progress, on_warning};
}

Control LongCall::control_within(std::optional<double> time_limit) {
  if (time_limit && !(*time_limit >= 0)) throw Error("a time limit must be 0 seconds or more");
  Control timed = control();
  timed.on_progress = [this, time_limit, start = Clock::now(),
                       untimed = timed.on_progress](const Progress& progress) {
    untimed(progress);
    const std::chrono::duration<double> spent = Clock::now() - start;
    if (time_limit && spent.count() >= *time_limit) stop_.request_stop();
  };
  return timed;
}

Control LongCall::polling() {
  return {.on_progress = [this](const Progress&) { poll(); }, .on_warning = control().on_warning};
}

void LongCall::poll() {
  visit_if_due();
  if (failure_) std::rethrow_exception(failure_);
}

/// A failure is kept for later and the work is asked to stop, so that it can end cleanly.
void LongCall::visit_python(const std::function<void()>& visit) {
  if (failure_) return;
  // The Python code may call lifelab, which polls, and must not take the GIL a second time.
  const auto due = std::exchange(due_, Clock::time_point::max());
  take_gil(thread_);
  try {
    visit();
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
  thread_ = PyEval_SaveThread();
  due_ = due;
  if (failure_) stop_.request_stop();
}

void LongCall::visit_if_due() {
  if (Clock::now() < due_) return;
  visit_python([this] {
    check_signals();
    report();
  });
  due_ = Clock::now() + interval;
}

void LongCall::report() {
  if (const auto progress = std::exchange(unreported_, std::nullopt)) {
    call_back(progress_, nb::make_tuple(to_python(progress->done), to_python(progress->total)));
  }
}

}  // namespace lifelab::python
