#pragma once

#include <filesystem>
#include <string>

#include <lifelab/world.hpp>

#include "job/checkpoint_note.hpp"
#include "job/save_schedule.hpp"

namespace lifelab {

/// A file that holds the latest generation of a run, so that the run survives its process. It is
/// an ordinary pattern file, whose last comment names the world that the run started from.
class Checkpoint {
 public:
  /// Throws `FileError` if `path` cannot be written. `memory` is the run's cap.
  explicit Checkpoint(std::filesystem::path path, std::uint64_t memory = 0);

  /// The world to resume from: the one in the file, or `start` if there is none yet, which is then
  /// saved. Throws `Error`, and leaves the file alone, unless that holds a whole generation of this
  /// very run, no later than `last_generation`.
  World resume(const World& start, const BigInt& last_generation);

  [[nodiscard]] bool is_due() const { return schedule_.is_due(); }
  /// See `SaveSchedule::attempt` for `on_warning`.
  void save(const World& world, const WarningHandler& on_warning = {});
  /// Why the latest `save` failed, if it did.
  [[nodiscard]] const std::optional<std::string>& failure() const { return schedule_.failure(); }
  /// Whether the file holds another generation than `resume` gave.
  [[nodiscard]] bool has_moved() const { return saved_generation_ != resumed_generation_; }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  void write(const World& world);

  std::filesystem::path path_;
  std::uint64_t memory_;
  std::optional<CheckpointNote> note_;
  BigInt resumed_generation_;
  BigInt saved_generation_;
  SaveSchedule schedule_;
};

}  // namespace lifelab
