// Lists or samples the rules between two others.
#include <bit>
#include <map>
#include <unordered_set>

#include <fmt/core.h>

#include <lifelab/survey.hpp>

#include "format/seal.hpp"
#include "support/poll.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

constexpr std::uint64_t most_rules_between = 1 << 20;

/// Whether a rule has each condition, by names such as `b3` or `s2a`.
using NamedConditions = std::map<std::string, bool>;

/// Returns nothing if conditions of this kind cannot describe the rule.
std::optional<NamedConditions> conditions_of(const Rule& rule, bool has_letters) {
  const RuleDefinition& definition = RuleDefinition::of(rule);
  if (!definition.is_birth_survival() || definition.range_rule) return std::nullopt;
  NamedConditions conditions;
  for (unsigned block = 0; block < 512; ++block) {
    std::string name = fmt::format("{}{}", (block & block_centre) != 0 ? 's' : 'b',
                                   std::popcount(block & definition.neighborhood));
    if (const char letter = arrangement_letter(block & moore); has_letters && letter != 0)
      name += letter;
    const bool is_live = definition.table[block];
    if (conditions.emplace(name, is_live).first->second != is_live) return std::nullopt;
  }
  return conditions;
}

std::pair<NamedConditions, NamedConditions> ends_of(const Rule& min, const Rule& max,
                                                    bool isotropic) {
  const unsigned neighborhood = RuleDefinition::of(min).neighborhood;
  if (min.states() != max.states() || neighborhood != RuleDefinition::of(max).neighborhood)
    throw Error("the minimum and the maximum rule must have the same states and neighborhood");
  for (const bool has_letters : {false, true}) {
    if (has_letters ? neighborhood != moore : isotropic) continue;
    const auto least = conditions_of(min, has_letters);
    const auto most = conditions_of(max, has_letters);
    if (least && most) return {*least, *most};
  }
  throw Error(
      "the minimum and the maximum rule must be totalistic or isotropic rules of range 1, and only "
      "the Moore neighborhood has isotropic ones");
}

}  // namespace

std::vector<Rule> rules_between(const Rule& min, const Rule& max, const RuleSampling& sampling) {
  const auto ends = ends_of(min, max, sampling.isotropic);
  int choices = 0;
  for (const auto& [name, is_required] : ends.first) {
    if (is_required && !ends.second.at(name)) {
      throw Error(fmt::format("the maximum rule lacks {}{}, which the minimum rule has",
                              name[0] == 'b' ? 'B' : 'S', name.substr(1)));
    }
    choices += is_required != ends.second.at(name) ? 1 : 0;
  }
  const std::uint64_t all = std::uint64_t{1} << std::min(choices, 63);
  const std::uint64_t count = std::min(sampling.sample.value_or(all), all);
  if (count > most_rules_between) {
    throw Error(fmt::format("there are 2^{} rules between those two; take a sample of at most {}",
                            choices, most_rules_between));
  }
  const unsigned neighborhood = RuleDefinition::of(min).neighborhood;
  const std::string_view suffix = neighborhood == moore       ? ""
                                  : neighborhood == hexagonal ? "h"
                                                              : "v";
  const Word key = hash_of(sampling.seed);
  std::vector<Rule> rules;
  std::unordered_set<std::string> drawn;
  for (Word draw = 0; rules.size() < count; ++draw) {
    poll_control(16);
    std::array<std::string, 2> halves;
    Word choice = 0;
    for (const auto& [name, is_allowed] : ends.second) {
      bool has = is_allowed;
      if (is_allowed != ends.first.at(name)) {
        has = ((sampling.sample ? mix(mix(key ^ mix(draw)) ^ choice) : draw >> choice) & 1) != 0;
        ++choice;
      }
      if (has) halves[name[0] == 's' ? 1 : 0] += name.substr(1);
    }
    const std::string text = fmt::format("b{}/s{}{}", halves[0], halves[1], suffix);
    if (drawn.insert(text).second)
      rules.emplace_back(min.states() == 2 ? text : fmt::format("g{}{}", min.states(), text));
  }
  return rules;
}

}  // namespace lifelab
