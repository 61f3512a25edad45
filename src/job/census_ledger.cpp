#include "job/census_ledger.hpp"

namespace lifelab {

CensusLedger::CensusLedger(SoupFamily family, std::uint64_t soups,
                           const std::filesystem::path& checkpoint, unsigned threads,
                           const WarningHandler& on_warning)
    : family_(std::move(family)), threads_(threads) {
  if (!checkpoint.empty())
    tally_ = checkpoint_.emplace(checkpoint, family_, on_warning).resume(soups);
  tally_.merge_hexagonal_twins(family_.rule);
}

void CensusLedger::add(std::uint64_t first, Tally range) {
  early_[first] = std::move(range);
  while (const auto next = early_.extract(tally_.soups)) tally_.add(next.mapped());
  // Ranking a contender for the longest lives means running its soup again. Later soups outlive
  // most of them, so ranking is put off for as long as can be.
  if (tally_.contenders.size() > 1 << 18 || (checkpoint_ && checkpoint_->is_due())) rank_and_save();
}

void CensusLedger::rank_and_save() {
  rank_contenders(tally_, family_, threads_);
  if (checkpoint_) checkpoint_->save(tally_);
}

Census CensusLedger::close() {
  rank_and_save();
  return tally_.to_census(family_.seed, family_.rule);
}

}  // namespace lifelab
