// Surveys of rules. Their results are the classes of `_records.py`.
#include <lifelab/survey.hpp>

#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {

LIFELAB_RECORD(RuleSurvey, it.rule, std::string{to_string(it.verdict)}, it.soups, it.died,
               it.settled, it.chaotic, it.exploded, it.spaceships, it.oscillators, it.soup_size);

namespace {

using SurveySeed = Typed<const_name("str | int")>;

std::string seed_text(const SurveySeed& seed) {
  return nb::isinstance<nb::str>(seed.object) ? from_python<std::string>(seed.object)
                                              : from_python<BigInt>(seed.object).to_string();
}

std::vector<RuleSurvey> survey_rules(
    const Typed<const_name("Rule | str | typing.SupportsIndex | lifelab._types.Rules")>& given,
    Whole<std::uint64_t> soups, const SurveySeed& seed, const std::optional<SoupSize>& soup_size,
    Whole<std::int64_t> limit, const std::optional<std::filesystem::path>& checkpoint,
    Whole<unsigned> threads, const ProgressChoice& progress) {
  const bool is_several =
      nb::isinstance<nb::iterable>(given.object) && !nb::isinstance<nb::str>(given.object);
  const std::vector<Rule> rules =
      rules_in(is_several ? given.object : nb::make_tuple(given.object));
  const SurveyOptions options{soups, seed_text(seed), soup_size,
                              limit, threads,         checkpoint.value_or("")};
  LongCall call{progress, "rules"};
  return call.run([&] { return survey(rules, options, call.control()); });
}

std::vector<Rule> list_rules_between(const Like<Rule>& min, const Like<Rule>& max,
                                     std::optional<Whole<std::uint64_t>> sample,
                                     const SurveySeed& seed, bool isotropic) {
  const RuleSampling sampling{sample, seed_text(seed), isotropic};
  return interruptible(true, [&] { return rules_between(min, max, sampling); });
}

}  // namespace

void bind_survey(nb::module_& module) {
  const SurveyOptions usual;
  module.def(
      "survey", survey_rules, "rules"_a, nb::kw_only(), "soups"_a = usual.soups,
      "seed"_a = usual.seed, "soup_size"_a = nb::none(), "limit"_a = usual.limit,
      "checkpoint"_a = nb::none(), "threads"_a = 0, "progress"_a.none() = false,
      R"(Runs a few soups under each rule, and reports their fates, spaceships and oscillators.

The rules may be given as text or indices, as in `run_batch`. `pandas.DataFrame(result)` is a table.
A rule gets at most `soups` soups of up to `limit` generations, and fewer if they are costly. They
are 16x16 by default, and larger for a longer range.
Progress is saved to `checkpoint`, also on Ctrl-C, and resumes from there.)");
  module.def(
      "rules_between", list_rules_between, "min"_a, "max"_a, "sample"_a = nb::none(), nb::kw_only(),
      "seed"_a = usual.seed, "isotropic"_a = false,
      R"(All the rules from `min` to `max`, such as `identify` gives, or a `sample` of different ones.

They are totalistic if both ends are, unless `isotropic` is set.)");
}

}  // namespace lifelab::python
