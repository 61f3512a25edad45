#pragma once

#include <map>
#include <optional>

#include "job/census_checkpoint.hpp"

namespace lifelab {

/// Takes in the tallies of ranges of soups, in any order. It counts a range only once all the soups
/// before it are in, so the census and its checkpoint are always of the first so many soups.
class CensusLedger {
 public:
  /// Goes on from the checkpoint, if there is one; see `CensusCheckpoint::resume`.
  CensusLedger(SoupFamily family, std::uint64_t soups, const std::filesystem::path& checkpoint,
               unsigned threads, const WarningHandler& on_warning);

  [[nodiscard]] std::uint64_t soups() const { return tally_.soups; }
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
  unsigned threads_;  // for finding lifespans
  std::optional<CensusCheckpoint> checkpoint_;
  Tally tally_;
  std::map<std::uint64_t, Tally> early_;
};

}  // namespace lifelab
