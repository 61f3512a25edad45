#include "common/watch.hpp"

#include <new>

#include <fmt/core.h>

#include <lifelab/names.hpp>

#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "common/signals.hpp"

namespace lifelab::cli {

Options engine_options() {
  std::string engines = "auto (default)";
  for (const std::string_view name : engine_names()) engines += fmt::format(", {}", name);
  return {
      {"--engine", "NAME", engines},
      {"--threads", "N", "The most threads to use (default: one for each core)"},
      {"--memory", "SIZE", "The most memory to use, such as 2G (default: 3/4 of what there is)"},
      {"--time-limit", "SECONDS", "Stop at a whole generation after so long"},
  };
}

SteppingOptions::SteppingOptions(const Arguments& arguments)
    : simulation{.engine = arguments.get("--engine", engine_named).value_or(Engine::automatic),
                 .threads = arguments.get("--threads", parse_threads).value_or(0),
                 .memory = arguments.get("--memory", parse_bytes).value_or(0)},
      time_limit(arguments.get("--time-limit", parse_seconds)),
      shows_progress(!arguments.has("--quiet")),
      on_warning(messages(arguments)) {}

bool SteppingOptions::is_stopped() const {
  return was_interrupted() || (time_limit && since_start.seconds() >= *time_limit);
}

std::optional<Stop> stop_for_memory(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const MemoryError& error) {
    return Stop{"memory", fmt::format("{} (see --memory)", error.what()), failed};
  } catch (const std::bad_alloc&) {
    return Stop{"memory", "out of memory", failed};
  }
}

Watch::Watch(const SteppingOptions& options, std::string_view unit)
    : options_(options), bar_(options.shows_progress, unit) {
  defer_interrupt();
}

Stop Watch::time_out(const SteppingOptions& options) {
  return {"time", fmt::format("the time limit of {} s ran out", options.time_limit.value_or(0)),
          failed};
}

void Watch::update(const Progress& progress) {
  bar_.update(progress.done, progress.total);
  if (stop_ || !options_.is_stopped()) return;
  stop_ = was_interrupted() ? interruption() : time_out(options_);
  source_.request_stop();
}

}  // namespace lifelab::cli
