#include <algorithm>

#include <lifelab/census.hpp>

#include "job/census_checkpoint.hpp"
#include "job/soup_crew.hpp"

namespace lifelab {

Census census(std::uint64_t soups, std::string_view seed, const CensusOptions& options,
              const std::stop_token& stop, const ProgressHandler& on_progress) {
  const SoupFamily family{std::string{seed}, options.rule, options.limit};
  SoupCrew crew{family, options.threads};
  std::optional<CensusCheckpoint> checkpoint;
  if (!options.checkpoint.empty()) checkpoint.emplace(options.checkpoint, family);
  Tally tally = checkpoint ? checkpoint->resume(soups) : Tally{};
  const auto report = [&](std::uint64_t more) {
    if (on_progress) on_progress({tally.soups + more, soups});
  };
  const auto keep = [&] {
    rank_contenders(tally, family);
    if (checkpoint) checkpoint->save(tally);
  };
  for (report(0); tally.soups < soups; report(0)) {
    const auto range = crew.count(tally.soups, std::min(crew.good_size(), soups - tally.soups),
                                  tally.lifespan_to_match(), stop, report);
    if (!range) break;
    tally.add(*range);
    if (tally.contenders.size() > 1 << 18 || (checkpoint && checkpoint->is_due())) keep();
  }
  keep();
  return tally.to_census(family.seed, family.rule);
}

}  // namespace lifelab
