#include <algorithm>

#include <lifelab/census.hpp>
#include <lifelab/find.hpp>

#include "job/census_ledger.hpp"
#include "job/soup_census.hpp"
#include "job/soup_team.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

bool has_objects(const World& world) { return is_two_state_3x3(without_annotations(world).rule()); }

Rule census_rule(const Rule& rule) {
  Rule plain = without_annotations(rule);
  require_two_states(plain, "a census");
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
  return {ledger.close(), ledger.checkpoint_failure()};
}

Census census(std::uint64_t soups, std::string_view seed, const CensusOptions& options,
              const Control& control) {
  return count_soups(soups, seed, options, control).census;
}

}  // namespace lifelab
