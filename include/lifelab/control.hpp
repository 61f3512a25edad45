// How a caller stops a long call, follows its progress and receives its warnings.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <type_traits>
#include <utility>

#include <lifelab/big_int.hpp>
#include <lifelab/error.hpp>

namespace lifelab {

/// A call's progress, in generations unless the function says otherwise.
struct Progress {
  BigInt done;
  BigInt total;  ///< 0 if it is unknown
};
using ProgressHandler = std::function<void(const Progress&)>;

/// Receives each warning as one line. The library itself never prints.
using WarningHandler = std::function<void(const std::string&)>;

/// The last parameter of each function that can report progress or warn.
///
/// A stop ends the call promptly. A function whose result says how far it got, such as
/// `Simulation::advance`, returns that partial result. Every other function throws `StoppedError`.
///
/// The handlers run on the calling thread. An exception from one ends the call.
struct Control {
  std::stop_token stop{};
  ProgressHandler on_progress{};  ///< called many times a second
  WarningHandler on_warning{};

  [[nodiscard]] bool is_stopped() const { return stop.stop_requested(); }
  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }
  /// Reports the progress, then throws `StoppedError` if a stop was requested.
  void check(const Progress& progress) const {
    report(progress);
    if (is_stopped()) throw StoppedError{};
  }
  void warn(const std::string& message) const {
    if (on_warning) on_warning(message);
  }
};

namespace detail {
void call_with_control(const Control& control, const std::function<void()>& work);
}

/// Returns `work()`, and lets `control` stop calls inside it that take no `Control`: operations on
/// worlds, drawing, `run`, and reading rule files. They report a progress of 0 out of 0.
///
///     World both = with_control({stop}, [&] { return a | b.rotated(); });
///
/// There is no partial result: a stop throws `StoppedError`. Only the calling thread is affected.
template <typename Work>
auto with_control(const Control& control, const Work& work) {
  if constexpr (std::is_void_v<decltype(work())>) {
    detail::call_with_control(control, work);
  } else {
    std::optional<decltype(work())> result;
    detail::call_with_control(control, [&] { result.emplace(work()); });
    return *std::move(result);
  }
}

}  // namespace lifelab
