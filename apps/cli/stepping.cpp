#include "stepping.hpp"

#include <new>
#include <utility>

#include <fmt/core.h>

#include "signals.hpp"
#include "values.hpp"

namespace lifelab::cli {

Options engine_options() {
  return {
      {"--engine", "NAME", "auto (default), reference, dense, tiles or hashlife"},
      {"--threads", "N", "The most threads to use (default: one for each core)"},
      {"--memory", "SIZE", "The most memory to use, such as 2G (default: 3/4 of what there is)"},
      {"--time-limit", "SECONDS", "Stop at a whole generation after so long"},
  };
}

SteppingOptions::SteppingOptions(const Arguments& arguments)
    : simulation{.engine = arguments.get("--engine", parse_engine).value_or(Engine::automatic),
                 .threads = arguments.get("--threads", parse_threads).value_or(0),
                 .memory = arguments.get("--memory", parse_bytes).value_or(0)},
      time_limit(arguments.get("--time-limit", parse_seconds)),
      shows_progress(!arguments.has("--quiet")) {}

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

Stepping::Stepping(World world, BigInt total, const SteppingOptions& options,
                   Checkpoint* checkpoint)
    : options_(options),
      checkpoint_(checkpoint),
      first_(world.generation()),
      total_(std::move(total)),
      simulation_(checkpoint != nullptr
                      ? checkpoint->resume(std::exchange(world, {}), first_ + total_)
                      : std::move(world),
                  options.simulation),
      bar_(options.shows_progress) {
  defer_interrupt();
}

std::optional<Stop> Stepping::reason_to_stop() const {
  if (was_interrupted()) return Stop{"interrupt", "interrupted", interrupted};
  if (options_.time_limit && options_.since_start.seconds() >= *options_.time_limit) {
    return Stop{"time", fmt::format("the time limit of {} s ran out", *options_.time_limit),
                failed};
  }
  return std::nullopt;
}

BigInt Stepping::advance(const BigInt& generations) {
  const BigInt before = made();
  while (!stop_ && made() < before + generations) {
    advance_until_pause(before + generations - made());
    if (remaining() == 0) stop_.reset();  // too late to cut anything short
    if (checkpoint_ != nullptr && (checkpoint_->is_due() || stop_ || remaining() == 0)) {
      checkpoint_->save(simulation_.world());
    }
  }
  return made() - before;
}

void Stepping::advance_until_pause(const BigInt& generations) {
  const Stopwatch stopwatch;
  const BigInt before = made();
  BigInt done;
  std::stop_source source;
  const auto lack_of_memory = stop_for_memory([&] {
    simulation_.advance(generations, source.get_token(), [&](const Progress& progress) {
      bar_.update(before + progress.done, total_);
      if (!stop_) stop_ = reason_to_stop();
      // A checkpoint waits for the end of a step: inside one there is nothing new to save.
      const bool has_moved = std::exchange(done, progress.done) != progress.done;
      if (stop_ || (has_moved && checkpoint_ != nullptr && checkpoint_->is_due()))
        source.request_stop();
    });
  });
  if (lack_of_memory) stop_ = lack_of_memory;
  seconds_ += stopwatch.seconds();
}

}  // namespace lifelab::cli
