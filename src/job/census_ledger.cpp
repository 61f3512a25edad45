#include "job/census_ledger.hpp"

namespace lifelab {

CensusLedger::CensusLedger(SoupFamily family, std::uint64_t soups, const CensusOptions& options,
                           unsigned threads, const Control& control)
    : family_(std::move(family)), first_(options.first), threads_(threads) {
  if (first_ + soups < first_) throw Error("the numbers of soups must stay below 2^64 - 1");
  if (options.checkpoint.empty()) return;
  tally_ =
      checkpoint_.emplace(options.checkpoint, family_, first_, control.on_warning).resume(soups);
  migrate(tally_, family_, threads_, control.stop, [&] { control.report({tally_.soups, soups}); });
}

void CensusLedger::add(std::uint64_t first, Tally range) {
  early_[first] = std::move(range);
  while (const auto due = early_.extract(next())) tally_.add(due.mapped());
  // Ranking a contender for the longest lives means running its soup again. Later soups outlive
  // most of them, so ranking is put off for as long as possible.
  if (tally_.contenders.size() > 1 << 18 || (checkpoint_ && checkpoint_->is_due())) rank_and_save();
}

void CensusLedger::rank_and_save() {
  rank_contenders(tally_, family_, threads_);
  if (checkpoint_) checkpoint_->save(tally_);
}

Census CensusLedger::close() {
  rank_and_save();
  return tally_.to_census({.seed = family_.seed,
                           .rule = family_.rule,
                           .symmetry = std::string{family_.symmetry.name},
                           .first = first_,
                           .limit = family_.limit});
}

}  // namespace lifelab
