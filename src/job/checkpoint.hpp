#pragma once

#include <filesystem>
#include <string>

#include <lifelab/world.hpp>

#include "format/seal.hpp"
#include "job/save_schedule.hpp"

namespace lifelab {

/// The last comment of a checkpoint, which identifies the run's start and detects damage.
class CheckpointNote {
 public:
  explicit CheckpointNote(const WorldSummary& start);

  /// The info to save with this generation.
  [[nodiscard]] Info info_for(const WorldSummary& summary) const;
  [[nodiscard]] bool is_start_of(const World& saved) const {
    return Seal::in(saved.info()).value_or(Seal{}).start == origin_;
  }
  /// Throws `Error` unless `saved` is an intact generation of this run, up to the last one.
  void verify(const std::filesystem::path& path, const WorldSummary& saved,
              const BigInt& last_generation) const;

 private:
  std::string origin_;
};

/// A pattern file with the latest generation of a run, so that the run can outlive its process.
class Checkpoint {
 public:
  /// Throws `FileError` if `path` cannot be written. `memory` is the run's limit.
  explicit Checkpoint(std::filesystem::path path, std::uint64_t memory = 0);

  /// Returns the world in the file. If there is no file yet, saves and returns `start`. Throws
  /// `Error` if the file is damaged, belongs to another run or is past `last_generation`.
  World resume(const World& start, const BigInt& last_generation);

  [[nodiscard]] bool is_due() const { return schedule_.is_due(); }
  /// See `SaveSchedule::attempt` for `on_warning`.
  void save(const World& world, const WarningHandler& on_warning = {});
  /// Why the latest `save` failed, if it did.
  [[nodiscard]] const std::optional<std::string>& failure() const { return schedule_.failure(); }
  /// Whether the file has advanced since `resume`.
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
