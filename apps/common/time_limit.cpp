#include "common/time_limit.hpp"

#include "common/output/console.hpp"
#include "common/signals.hpp"
#include "support/platform/files.hpp"
#include "support/text.hpp"

namespace lifelab::cli {

Control time_limit_for(const std::string& activity, const SteppingOptions& options) {
  defer_interrupt(false);
  if (was_interrupted()) throw Failure{interrupted, "interrupted before " + activity};
  return {.on_progress = [=, working = Stopwatch{}](const Progress&) {
    if (options.is_stopped() && working.seconds() >= 1)
      throw Failure{failed, Watch::time_out(options).message + " while " + activity};
  }};
}

World load_start(const Start& start, const SteppingOptions& options, const Arguments& arguments) {
  const auto* name = std::get_if<std::string>(&start.pattern);
  Control waiting;
  if (name != nullptr && (*name == "-" || platform::is_device_or_pipe(*name)))
    waiting =
        time_limit_for("reading " + (*name == "-" ? "standard input" : printable(*name)), options);
  waiting.on_warning = messages(arguments);
  return make_world(start, waiting);
}

}  // namespace lifelab::cli
