#include "common/abandonable.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <system_error>

#include <fmt/core.h>

#include "common/output/console.hpp"
#include "common/signals.hpp"
#include "support/platform/files.hpp"
#include "support/text.hpp"

namespace lifelab::cli {

Abandonable::Abandonable(const SteppingOptions& options, const std::string& activity) {
  defer_interrupt(false);
  if (was_interrupted()) throw Failure{interrupted, "interrupted before " + activity};
  if (!options.time_limit) return;
  try {
    timer_ = std::jthread{[options, activity](const std::stop_token& is_over) {
      std::mutex mutex;
      std::unique_lock lock{mutex};
      std::condition_variable_any alarm;
      std::chrono::milliseconds pause{1000};
      do {
        alarm.wait_for(lock, is_over, pause, [] { return false; });
        if (is_over.stop_requested()) return;
        pause = std::chrono::milliseconds{100};
      } while (!options.is_stopped());
      print_error(
          fmt::format("lifelab: {} while {}\n", Watch::time_out(options).message, activity));
      abandon(failed);
    }};
  } catch (const std::system_error&) {
    // The system has no thread to give, which is no reason to give up the work.
  }
}

World load_start(const Start& start, const SteppingOptions& options, const Arguments& arguments) {
  const auto* name = std::get_if<std::string>(&start.pattern);
  std::optional<Abandonable> waiting;
  if (name != nullptr && (*name == "-" || platform::is_device_or_pipe(*name)))
    waiting.emplace(options, "reading " + (*name == "-" ? "standard input" : printable(*name)));
  return make_world(start, messages(arguments));
}

}  // namespace lifelab::cli
