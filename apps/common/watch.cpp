#include "common/watch.hpp"

#include <algorithm>
#include <new>

#include <fmt/core.h>

#include <lifelab/names.hpp>

#include "common/options/values.hpp"
#include "common/output/console.hpp"
#include "common/signals.hpp"
#include "support/platform/files.hpp"
#include "support/platform/terminal.hpp"

namespace lifelab::cli {
namespace {

/// Exact if that is short, and otherwise like `1.23e45`.
std::string brief(const BigInt& count) {
  std::string digits = count.to_string();
  if (digits.size() <= 12) return digits;
  return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 2), digits.size() - 1);
}

}  // namespace

Options engine_options() {
  std::string engines = "auto (default)";
  for (const std::string_view name : engine_names()) engines += fmt::format(", {}", name);
  return {
      {"--engine", "NAME", engines},
      {"--threads", "N", "Maximum number of threads (default: one per core)"},
      {"--memory", "SIZE", "Memory limit, such as 2G (default: 3/4 of the available memory)"},
      {"--time-limit", "SECONDS", "Stop after this time, at a whole generation"},
  };
}

Options player_options() {
  return without(engine_options(), {"--memory", "--time-limit"}) +
         Options{{"--memory", "SIZE",
                  "Memory limit for the engine, such as 2G (default: 1/4 of the available memory)"},
                 {"--quiet,-q", "", "Print no notes or warnings"}};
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

Stop SteppingOptions::stop(bool is_interrupt) const {
  if (is_interrupt) return {"interrupt", "interrupted", interrupted};
  return {"time", fmt::format("the time limit of {} s ran out", time_limit.value_or(0)), failed};
}

Control SteppingOptions::limit_for(const std::string& activity) const {
  defer_interrupt(false);
  if (was_interrupted()) throw Failure{interrupted, "interrupted before " + activity};
  return {.on_progress = [*this, activity, working = Stopwatch{}](const Progress&) {
    if (is_stopped() && working.seconds() >= 1)
      throw Failure{failed, stop(false).message + " while " + activity};
  }};
}

std::optional<Stop> stop_for_memory(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const MemoryError& error) {
    return Stop{"memory", fmt::format("{} (see --memory)", error.what()), failed};
  } catch (const DeviceError& error) {
    return Stop{"device", error.what(), failed};
  } catch (const std::bad_alloc&) {
    return Stop{"memory", "out of memory", failed};
  }
}

Watch::Watch(const SteppingOptions& options, std::string_view unit)
    : options_(options), unit_(unit) {
  defer_interrupt();
}

void Watch::update(const Progress& progress) {
  if (options_.shows_progress && stopwatch_.seconds() >= next_drawing_) draw_progress(progress);
  if (stop_ || !options_.is_stopped()) return;
  stop_ = options_.stop(was_interrupted());
  source_.request_stop();
}

void Watch::draw_progress(const Progress& progress) {
  const auto& [made, total] = progress;
  const double seconds = stopwatch_.seconds();
  next_drawing_ = seconds + 0.1;
  const auto terminal = platform::terminal_size(platform::standard_error);
  if (!terminal) return;
  const auto percent = total > 0 ? (made * 100 / total).to_int64() : 100;
  const std::string figures = fmt::format("{:3}%  {} of {} {}, {:.0f} s", percent, brief(made),
                                          brief(total), unit_, seconds);
  const auto width = std::clamp<std::int64_t>(terminal->columns - std::ssize(figures) - 4, 0, 24);
  std::string line = describe_ ? fmt::format("{:.0f} s, {}", seconds, describe_())
                               : fmt::format("[{:<{}}] {}", std::string(width * percent / 100, '#'),
                                             width, figures);
  // Spaces erase a longer line, since a dumb terminal would print an escape code.
  line.resize(std::min<std::size_t>(std::max(line.size(), drawn_), terminal->columns - 1), ' ');
  drawn_ = line.size();
  print_error("\r" + line);
}

void Watch::clear_progress() {
  if (drawn_ == 0) return;
  print_error(fmt::format("\r{:{}}\r", "", drawn_ + 2));  // including the terminal's echo of ^C
  drawn_ = 0;
}

}  // namespace lifelab::cli
