// The fast path for running many soups. A `SoupCounter` adds each soup of a `SoupFamily` to a
// `Tally`. Its `SoupRunner` steps the soup in a fixed `Arena`, removes `EscapingShips`, and looks
// up the ash in a `Catalogue` of the clusters seen so far. Soups that it cannot decide fall back to
// the general `Settling`, which a `ReplicatorWatch` ends early if it cannot succeed.
//
// A symmetric soup is stepped whole, like any other, so the rule need not preserve its symmetry.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "analysis/census/soup_runner.hpp"
#include "analysis/census/tally.hpp"
#include "format/soup.hpp"

namespace lifelab {

/// The soups that a census covers, and how they are run.
struct SoupFamily {
  /// Throws `Error` for an unknown symmetry, or a size that it cannot have.
  SoupFamily(std::string_view seed_text, const CensusOptions& options)
      : seed(checked_seed(seed_text)),
        symmetry(symmetry_named(options.symmetry).resized(options.soup_size)),
        size(options.soup_size),
        rule(options.rule),
        limit(options.limit) {}

  std::string seed;
  SoupSymmetry symmetry;
  SoupSize size;  ///< as it was asked for: the default, for a symmetry that has its own
  Rule rule;
  std::int64_t limit;

  [[nodiscard]] World world(std::uint64_t number) const;
};

/// Counts soups on one thread, in an arena if possible and otherwise with the full analysis. Both
/// give the same result, so nothing depends on a counter's cache or the size of its arena.
class SoupCounter {
 public:
  SoupCounter(SoupFamily family, const Kernel& kernel);

  /// Counts soup `number`, which must be higher than the last. The soup is recorded as a contender
  /// for the longest lifespan unless it was stable before generation `lifespan_to_match`. After a
  /// stop the soup is not counted.
  void count(std::uint64_t number, std::int64_t lifespan_to_match, const std::stop_token& stop);
  /// Returns everything counted since the last call.
  Tally take();

 private:
  void add(Catalogue::Object object, std::uint64_t count, std::uint64_t soup);
  void count_in_general(std::uint64_t number, const std::stop_token& stop);

  SoupFamily family_;
  Catalogue catalogue_;
  std::optional<SoupRunner> runner_;  // unless the arena cannot run the rule or the soups
  std::vector<Tally::Count> counts_;  // for each object of the catalogue
  Tally tally_;
};

/// Reruns the contenders that could be among the longest-lived, to find their exact lifespans, and
/// empties `tally.contenders`.
void rank_contenders(Tally& tally, const SoupFamily& family, unsigned threads);

/// Updates a stored tally that may be from release 0.1: merges its duplicate hexagonal codes, and
/// finds the codes of its growing soups. A stop leaves those codes empty. `on_wait` is called many
/// times a second.
void migrate(Tally& tally, const SoupFamily& family, unsigned threads, const std::stop_token& stop,
             const std::function<void()>& on_wait);

}  // namespace lifelab
