#include "job/census.hpp"

#include <algorithm>
#include <atomic>

#include "analysis/objects/objects.hpp"
#include "engine/driver.hpp"
#include "kernel/dispatch.hpp"
#include "support/side_by_side.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

SoupTeam::SoupTeam(SoupFamily family, unsigned threads)
    : family_(std::move(family)),
      counters_(resolved({.threads = threads}).threads),
      good_size_(counters_.size()) {
  if (family_.limit < 0) throw Error(fmt::format("a limit cannot be negative: {}", family_.limit));
}

std::optional<Tally> SoupTeam::count(std::uint64_t first, std::uint64_t size,
                                     std::int64_t lifespan_to_match, const std::stop_token& stop,
                                     const std::function<void(std::uint64_t)>& on_wait) {
  const Stopwatch stopwatch;
  const std::uint64_t piece_size = 1 + size / counters_.size() / 256;
  std::atomic<std::uint64_t> done = 0;
  const auto count_piece = [&](std::uint64_t piece, unsigned thread, const std::stop_token& halt) {
    auto& counter = counters_[thread];
    if (!counter) counter = std::make_unique<SoupCounter>(family_, chosen_kernel());
    const std::uint64_t end = std::min((piece + 1) * piece_size, size);
    for (std::uint64_t i = piece * piece_size; i < end && !halt.stop_requested(); ++i) {
      counter->count(first + i, lifespan_to_match, halt);
    }
    done += end - piece * piece_size;
  };
  side_by_side((size + piece_size - 1) / piece_size, counters_.size(), count_piece, stop,
               [&] { on_wait(done); });
  Tally tally;
  for (const auto& counter : counters_) {
    if (counter) tally.add(counter->take());
  }
  if (tally.soups != size) return std::nullopt;
  // With shorter ranges, threads often wait for each other. With longer ones, a stop loses more.
  constexpr double good_seconds = 0.5;
  const double fitting = static_cast<double>(size) * good_seconds / (stopwatch.seconds() + 1e-6);
  good_size_ = std::clamp<std::uint64_t>(static_cast<std::uint64_t>(fitting), 4 * counters_.size(),
                                         8 * std::max(good_size_, size));
  return tally;
}

CensusLedger::CensusLedger(SoupFamily family, std::uint64_t soups, const CensusOptions& options,
                           unsigned threads, const Control& control)
    : family_(std::move(family)),
      options_(options),
      threads_(threads),
      on_warning_(control.on_warning) {
  if (options.first + soups < soups) throw Error("soup numbers must stay below 2^64 - 1");
  if (options.checkpoint.empty()) return;
  check_checkpoint_path(options.checkpoint);
  tally_ = CensusCheckpoint::resume(options.checkpoint,
                                    CensusCheckpoint::Heading::of(family_, options.first), soups);
  migrate(tally_, family_, threads_, control.stop, [&] { control.report({tally_.soups, soups}); });
}

void CensusLedger::add(std::uint64_t first, Tally range) {
  early_[first] = std::move(range);
  while (const auto due = early_.extract(next())) tally_.add(due.mapped());
  // Ranking a contender for the longest lives means running its soup again. Later soups outlive
  // most of them, so ranking is deferred as long as possible.
  if (tally_.contenders.size() > 1 << 18 || (!options_.checkpoint.empty() && schedule_.is_due()))
    rank_and_save();
}

void CensusLedger::rank_and_save() {
  rank_contenders(tally_, family_, threads_);
  if (options_.checkpoint.empty()) return;
  const auto heading = CensusCheckpoint::Heading::of(family_, options_.first);
  schedule_.attempt([&] { CensusCheckpoint::save(options_.checkpoint, heading, tally_); },
                    on_warning_);
}

SoupCensus CensusLedger::close() {
  rank_and_save();
  return {tally_.to_census({.seed = family_.seed,
                            .rule = family_.rule,
                            .symmetry = std::string{family_.symmetry.name},
                            .first = options_.first,
                            .limit = family_.limit,
                            .soup_size = family_.size}),
          schedule_.failure()};
}

Rule census_rule(const Rule& rule) {
  Rule plain = without_annotations(rule);
  require_empty_space(plain);
  return plain;
}

SoupCensus count_soups(std::uint64_t soups, std::string_view seed, const CensusOptions& options,
                       const Control& control) {
  SoupFamily family{seed, options};
  family.rule = census_rule(family.rule);
  SoupTeam team{family, options.threads};
  CensusLedger ledger{family, soups, options, team.threads(), control};
  const auto report = [&](std::uint64_t more) { control.report({ledger.soups() + more, soups}); };
  for (report(0); ledger.soups() < soups; report(0)) {
    auto range = team.count(ledger.next(), std::min(team.good_size(), soups - ledger.soups()),
                            ledger.lifespan_to_match(), control.stop, report);
    if (!range) break;
    ledger.add(ledger.next(), std::move(*range));
  }
  return ledger.close();
}

Census census(std::uint64_t soups, std::string_view seed, const CensusOptions& options,
              const Control& control) {
  return count_soups(soups, seed, options, control).census;
}

}  // namespace lifelab
