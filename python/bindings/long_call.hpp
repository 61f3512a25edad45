// Work that runs without the GIL, and takes it back to check for Ctrl-C, report progress and warn.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <optional>
#include <stop_token>

#include "conversions.hpp"

namespace lifelab::python {

inline constexpr auto progress_name = const_name("lifelab._types.Progress");
/// `False`, `True` for a bar, or a function of (done, total).
using ProgressChoice = Typed<progress_name>;

class LongCall {
 public:
  LongCall() = default;
  /// `unit` is what the bar counts.
  LongCall(const ProgressChoice& progress, const char* unit);

  /// Calls `work`, which must touch no Python object, without the GIL. If Ctrl-C or an error in the
  /// progress function has stopped it, that is raised instead of its result or its own error.
  template <typename Work>
  auto run(const Work& work) {
    if constexpr (std::is_void_v<decltype(work())>) {
      run_unlocked(work);
    } else {
      std::optional<decltype(work())> result;
      run_unlocked([&] { result.emplace(work()); });
      return std::move(*result);
    }
  }
  void run_unlocked(const std::function<void()>& work);
  /// Like `run`, and Ctrl-C also stops the calls in `work` that take no `Control`.
  template <typename Work>
  auto run_polled(const Work& work) {
    return run([&] { return with_control(polling(), work); });
  }

  /// These are for `work`, on its own thread.
  [[nodiscard]] Control control();
  /// The same, and it requests a stop `time_limit` seconds from now.
  [[nodiscard]] Control control_within(std::optional<double> time_limit);
  /// Throws after Ctrl-C instead of requesting a stop, so that no partial result is used.
  [[nodiscard]] Control polling();
  void poll();

 private:
  using Clock = std::chrono::steady_clock;
  /// Taking the GIL from a busy thread costs 5 ms.
  static constexpr std::chrono::milliseconds interval{100};

  void visit_python(const std::function<void()>& visit);
  void visit_if_due();
  void report();

  nb::object progress_;
  bool has_bar_ = false;
  std::optional<Progress> unreported_;
  Clock::time_point due_ = Clock::now() + interval;
  std::stop_source stop_;
  std::exception_ptr failure_;
  PyThreadState* thread_ = nullptr;
};

/// Calls `work`, which takes no `Control`. If it `is_long`, it releases the GIL and checks for
/// Ctrl-C.
template <typename Work>
auto interruptible(bool is_long, const Work& work) {
  return is_long ? LongCall{}.run_polled(work) : work();
}

/// Whether going through the world's nodes can take more than about a millisecond.
bool is_large(const World& world);

/// Passes a warning to Python's `warnings`. It needs the GIL.
void warn(const std::string& message);

/// A call that steps worlds.
struct SteppingCall : LongCall {
  SimulationOptions options;
};

/// Defines `function(stepping, ...)` and appends the keywords that all such calls share.
template <typename Result, typename... Parameters, typename... Annotations>
void def_stepping(nb::module_& module, const char* name,
                  Result (*function)(SteppingCall&, Parameters...), const char* unit,
                  const Annotations&... annotations) {
  module.def(
      name,
      [function, unit](Parameters... arguments, Engine engine, Whole<unsigned> threads,
                       Whole<std::uint64_t> memory, const ProgressChoice& progress) {
        SteppingCall stepping{{progress, unit}, {engine, threads, memory}};
        return function(stepping, std::forward<Parameters>(arguments)...);
      },
      annotations..., "engine"_a = "auto", "threads"_a = 0, "memory"_a = 0,
      "progress"_a.none() = false);
}

}  // namespace lifelab::python
