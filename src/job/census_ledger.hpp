#pragma once

#include <map>
#include <optional>

#include "job/census_checkpoint.hpp"

namespace lifelab {

/// Takes in the tallies of ranges of soups, in any order. It counts a range only once all the soups
/// before it are in, so the census and its checkpoint are always of the first N soups.
class CensusLedger {
 public:
  /// For `soups` soups from `options.first`. Resumes from the checkpoint, if there is one; see
  /// `CensusCheckpoint::resume`.
  CensusLedger(SoupFamily family, std::uint64_t soups, const CensusOptions& options,
               unsigned threads, const Control& control);

  [[nodiscard]] std::uint64_t soups() const { return tally_.soups; }
  /// The number of the first soup that is not counted yet.
  [[nodiscard]] std::uint64_t next() const { return first_ + tally_.soups; }
  [[nodiscard]] std::int64_t lifespan_to_match() const { return tally_.lifespan_to_match(); }

  void add(std::uint64_t first, Tally range);
  /// Also saves the checkpoint.
  Census close();
  /// Why the checkpoint lacks the latest soups, if it does.
  [[nodiscard]] std::optional<std::string> checkpoint_failure() const {
    return checkpoint_ ? checkpoint_->failure() : std::nullopt;
  }

 private:
  void rank_and_save();

  SoupFamily family_;
  std::uint64_t first_;
  unsigned threads_;  // for finding lifespans
  std::optional<CensusCheckpoint> checkpoint_;
  Tally tally_;
  std::map<std::uint64_t, Tally> early_;
};

}  // namespace lifelab
