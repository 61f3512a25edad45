#include "job/stability_checkpoint.hpp"

#include <utility>

namespace lifelab {

StabilityCheckpoint::StabilityCheckpoint(const Checkpoint& run, World start,
                                         WarningHandler on_warning, std::uint64_t memory)
    : path_(std::filesystem::path{run.path()} += ".unstable"),
      start_(std::move(start)),
      memory_(memory),
      on_warning_(std::move(on_warning)) {}

std::vector<World> StabilityCheckpoint::known_until(const World& latest) {
  std::vector<World> known{start_};
  if (latest.generation() == start_.generation()) return known;
  try {
    if (!is_missing_or_empty(path_)) {
      const World saved = file_.emplace(path_, memory_).resume(start_, latest.generation() - 1);
      if (saved.generation() != start_.generation()) known.push_back(saved);
    }
  } catch (const Error&) {
    file_.reset();
  }
  known.push_back(latest);
  return known;
}

BigInt StabilityCheckpoint::next_step(const World& unstable) {
  unstable_ = unstable;
  if (schedule_.is_due()) save();
  return step_ *= 2;
}

bool StabilityCheckpoint::save() {
  if (!unstable_) return false;
  schedule_.attempt(
      [&] {
        if (!file_) {
          std::error_code ignored;
          std::filesystem::remove(path_, ignored);
          Checkpoint fresh{path_, memory_};
          fresh.resume(start_, start_.generation());
          file_ = std::move(fresh);
        }
        file_->save(*unstable_);
      },
      on_warning_);
  return file_ && file_->has_moved();
}

void StabilityCheckpoint::remove() {
  if (std::error_code ignored; file_) std::filesystem::remove(path_, ignored);
}

}  // namespace lifelab
