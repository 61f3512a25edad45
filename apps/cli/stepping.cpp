#include "stepping.hpp"

#include <utility>

namespace lifelab::cli {

Stepping::Stepping(World world, BigInt total, const SteppingOptions& options,
                   Checkpoint* checkpoint)
    : checkpoint_(checkpoint),
      first_(world.generation()),
      total_(std::move(total)),
      simulation_(checkpoint != nullptr
                      ? checkpoint->resume(std::exchange(world, {}), first_ + total_)
                      : std::move(world),
                  options.simulation),
      watch_(options) {}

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
      watch_.update({before + progress.done, total_});
      stop_ = watch_.stop();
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
