#include "watch.hpp"

#include <fmt/core.h>

#include "signals.hpp"

namespace lifelab::cli {

Watch::Watch(const SteppingOptions& options, std::string_view unit)
    : options_(options), bar_(options.shows_progress, unit) {
  defer_interrupt();
}

ProgressHandler Watch::on_progress() {
  return [this](const Progress& progress) {
    bar_.update(progress.done, progress.total);
    if (stop_) return;
    if (was_interrupted()) {
      stop_ = Stop{"interrupt", "interrupted", interrupted};
    } else if (options_.time_limit && options_.since_start.seconds() >= *options_.time_limit) {
      stop_ =
          Stop{"time", fmt::format("the time limit of {} s ran out", *options_.time_limit), failed};
    }
    if (stop_) source_.request_stop();
  };
}

}  // namespace lifelab::cli
