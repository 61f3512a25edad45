// The two halves of a census of soups. lifelab-mpi has a team on each rank and one ledger.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "job/census_checkpoint.hpp"
#include "job/save_schedule.hpp"
#include "job/soup_census.hpp"

namespace lifelab {

/// Counts ranges of soups on several threads, each with its own cache of objects.
class SoupTeam {
 public:
  /// Throws `Error` for a negative limit or too many threads.
  SoupTeam(SoupFamily family, unsigned threads);

  [[nodiscard]] unsigned threads() const { return static_cast<unsigned>(counters_.size()); }
  /// A range size that takes about half a second, estimated from the last range.
  [[nodiscard]] std::uint64_t good_size() const { return good_size_; }

  /// The tally of `size` soups from `first`, or nothing after a stop. `on_wait` is called with the
  /// number done.
  std::optional<Tally> count(std::uint64_t first, std::uint64_t size,
                             std::int64_t lifespan_to_match, const std::stop_token& stop,
                             const std::function<void(std::uint64_t)>& on_wait);

 private:
  SoupFamily family_;
  std::vector<std::unique_ptr<SoupCounter>> counters_;
  std::uint64_t good_size_;
};

/// Collects the tallies of ranges of soups, in any order. It counts a range only when all earlier
/// soups have arrived, so the census and its checkpoint always cover the first N soups.
class CensusLedger {
 public:
  /// For `soups` soups from `options.first`. Resumes from the checkpoint, if there is one.
  CensusLedger(SoupFamily family, std::uint64_t soups, const CensusOptions& options,
               unsigned threads, const Control& control);

  [[nodiscard]] std::uint64_t soups() const { return tally_.soups; }
  /// The number of the first soup that is not counted yet.
  [[nodiscard]] std::uint64_t next() const { return options_.first + tally_.soups; }
  [[nodiscard]] std::int64_t lifespan_to_match() const { return tally_.lifespan_to_match(); }

  void add(std::uint64_t first, Tally range);
  /// Also saves the checkpoint.
  SoupCensus close();

 private:
  void rank_and_save();

  SoupFamily family_;
  CensusOptions options_;
  unsigned threads_;  // for finding lifespans
  WarningHandler on_warning_;
  SaveSchedule schedule_;
  Tally tally_;
  std::map<std::uint64_t, Tally> early_;
};

}  // namespace lifelab
