// A quick look at each of many rules.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/census.hpp>

namespace lifelab {

/// What a few soups did under one rule. The objects are exact, but the fates are judged from the
/// population.
struct RuleSurvey {
  enum class Verdict { dies, settles, chaotic, explodes };

  Rule rule{};
  /// `explodes` or `chaotic`, whichever is commoner, if together they are an eighth of the soups.
  /// Otherwise `dies` if nine in ten do, and else `settles`.
  Verdict verdict = Verdict::dies;
  /// The soups that were run, and how many of them met each fate.
  std::uint64_t soups = 0;
  std::uint64_t died = 0;
  std::uint64_t settled = 0;
  std::uint64_t chaotic = 0;
  std::uint64_t exploded = 0;
  /// The commonest first. Each has one sample: the number of the first soup that made it.
  std::vector<ObjectCount> spaceships{};
  std::vector<ObjectCount> oscillators{};
  SoupSize soup_size{};

  friend bool operator==(const RuleSurvey&, const RuleSurvey&) = default;
};

/// `dies`, `settles`, `chaotic` or `explodes`.
std::string_view to_string(RuleSurvey::Verdict verdict);

struct SurveyOptions {
  /// The most soups for each rule. The work allowed is in proportion, so a rule whose soups are
  /// costly or explode gets as few as an eighth of them.
  std::uint64_t soups = 64;
  /// The soups are those of a census with this seed.
  std::string seed = "k_survey";
  /// By default a square of 8 × (the rule's range + 1). If those settle, a few soups of four
  /// times that side are tried too. If these tend not to settle, they decide the verdict and are
  /// added to the fates.
  std::optional<SoupSize> soup_size{};
  /// The generations after which a soup counts as chaotic, unless it is growing steadily.
  std::int64_t limit = 5000;
  /// 0 means one per core. The result does not depend on it.
  unsigned threads = 0;
  /// As in `CensusOptions`. Adding rules to the end of the list extends a finished survey.
  std::filesystem::path checkpoint{};
};

/// One result for each rule, in order. The work is counted and never timed, so every machine gives
/// the same results. After a stop, the later rules are missing. Progress is counted in rules.
std::vector<RuleSurvey> survey(const std::vector<Rule>& rules, const SurveyOptions& options = {},
                               const Control& control = {});

struct RuleSampling {
  /// The most rules to draw at random, all different. If it is empty, all are listed in order.
  std::optional<std::uint64_t> sample{};
  /// A larger sample with the same seed starts with the same rules.
  std::string seed = SurveyOptions{}.seed;
  /// Varies each of Hensel's letters, even if both ends are totalistic.
  bool isotropic = false;
};

/// The rules that have all the conditions of `min` and only those of `max`, such as an `Identity`
/// gives. Both must be totalistic or isotropic, with the same states and neighborhood. Throws
/// `Error` otherwise, or for more than a million rules.
std::vector<Rule> rules_between(const Rule& min, const Rule& max,
                                const RuleSampling& sampling = {});

}  // namespace lifelab
