// Surveys rules on many threads. The body of the checkpoint is a line with the options, and a line
// of JSON for each rule so far.
#include <map>
#include <mutex>
#include <tuple>

#include <lifelab/version.hpp>

#include "analysis/census/surveyor.hpp"
#include "engine/driver.hpp"
#include "format/soup.hpp"
#include "job/result_json.hpp"
#include "job/rule_survey.hpp"
#include "job/sealed_file.hpp"
#include "support/side_by_side.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

constexpr SealedFile survey_file{"survey", "1\n"};

Json objects_json(const std::vector<ObjectCount>& objects) {
  Json list = Json::array();
  for (const ObjectCount& object : objects) {
    list.push_back({{"apgcode", object.apgcode},
                    {"name", object.name},
                    {"count", object.count},
                    {"samples", object.samples},
                    {"period", object.period.value_or(0)},
                    {"speed", object.speed},
                    {"population", std::to_string(object.population.value_or(0))}});
  }
  return list;
}

std::vector<ObjectCount> json_objects(const Json& list) {
  std::vector<ObjectCount> objects;
  for (const Json& json : list) {
    ObjectCount& object = objects.emplace_back();
    json.at("apgcode").get_to(object.apgcode);
    json.at("name").get_to(object.name);
    json.at("count").get_to(object.count);
    json.at("samples").get_to(object.samples);
    json.at("speed").get_to(object.speed);
    object.period = json.at("period").get<std::int64_t>();
    object.population = parse_number<std::int64_t>(json.at("population").get<std::string>());
  }
  return objects;
}

Json result_json(const RuleSurvey& result) {
  return {{"rule", result.rule.to_string()},
          {"verdict", to_string(result.verdict)},
          {"soups", result.soups},
          {"died", result.died},
          {"settled", result.settled},
          {"chaotic", result.chaotic},
          {"exploded", result.exploded},
          {"spaceships", objects_json(result.spaceships)},
          {"oscillators", objects_json(result.oscillators)},
          {"soup_size", result.soup_size.to_string()}};
}

RuleSurvey json_result(const Json& json, const Rule& rule) {
  RuleSurvey result{.rule = rule,
                    .soups = json.at("soups"),
                    .died = json.at("died"),
                    .settled = json.at("settled"),
                    .chaotic = json.at("chaotic"),
                    .exploded = json.at("exploded"),
                    .spaceships = json_objects(json.at("spaceships")),
                    .oscillators = json_objects(json.at("oscillators")),
                    .soup_size = SoupSize::parse(json.at("soup_size").get<std::string>())};
  using enum RuleSurvey::Verdict;
  for (const auto verdict : {dies, settles, chaotic, explodes}) {
    if (json.at("verdict").get<std::string>() == to_string(verdict)) result.verdict = verdict;
  }
  return result;
}

/// The results for the first rules, and their checkpoint if there is one.
class SurveyLedger {
 public:
  SurveyLedger(const std::vector<Rule>& rules, const SurveyOptions& options)
      : rules_(rules), path_(options.checkpoint) {
    if (path_.empty()) return;
    check_checkpoint_path(path_);
    text_ = fmt::format("{} soups of {}, limit {}, seed {}\n", options.soups,
                        options.soup_size ? options.soup_size->to_string() : "the usual size",
                        options.limit, Json(options.seed).dump());
    try {
      survey_file.load(path_, [&](std::string_view body) { resume(body); });
    } catch (const Json::exception&) {
      refuse_checkpoint(path_, "the checkpoint is damaged");
    }
  }

  void add(RuleSurvey result) {
    if (!path_.empty())
      text_ += Json::array({key_of(result.rule), result_json(result)})
                   .dump(-1, ' ', true, Json::error_handler_t::replace) +
               '\n';
    results.push_back(std::move(result));
  }

  void save(bool is_last, const WarningHandler& on_warning) {
    if (path_.empty() || !(is_last || schedule.is_due())) return;
    schedule.attempt([&] { survey_file.save(path_, text_); }, on_warning);
  }

  std::vector<RuleSurvey> results;
  SaveSchedule schedule;

 private:
  /// A rule file can change and keep its name.
  static Word key_of(const Rule& rule) { return hash_of(rule.to_text()); }

  void resume(std::string_view body) {
    const auto lines = split(body, '\n');
    if (!body.starts_with(text_))
      throw Error("it is the checkpoint of a survey with " + printable(lines[0]));
    for (std::size_t i = 0; i + 2 < lines.size(); ++i) {
      const Json line = Json::parse(lines[i + 1]);
      if (i >= rules_.size() || line.at(0) != key_of(rules_[i]))
        throw Error("it is the checkpoint of a survey of other rules");
      results.push_back(json_result(line.at(1), rules_[i]));
    }
    text_ = body;
  }

  const std::vector<Rule>& rules_;
  std::filesystem::path path_;
  std::string text_;
};

void check_survey(const std::vector<Rule>& rules, const SurveyOptions& options) {
  if (options.soups == 0) throw Error("a survey needs at least one soup for each rule");
  if (options.limit < 256)
    throw Error(
        fmt::format("a survey needs a limit of at least 256 generations, not {}", options.limit));
  checked_seed(options.seed);
  if (options.soup_size) std::ignore = symmetry_named("C1").resized(*options.soup_size);
  for (const Rule& rule : rules) {
    if (!RuleDefinition::of(rule).fills_empty_space()) continue;
    throw Error(fmt::format("soups run on the plane, which the B0 of {} would fill",
                            abbreviate(rule.to_string())));
  }
}

}  // namespace

std::string survey_json(std::span<const RuleSurvey> results, const SurveyOptions& options,
                        std::string_view stopped) {
  Json json{{"version", version()},
            {"seed", options.seed},
            {"limit", std::to_string(options.limit)},
            {"rules", Json::array()}};
  for (const RuleSurvey& result : results) json["rules"].push_back(result_json(result));
  return json_line(json, stopped);
}

SurveyRun run_survey(const std::vector<Rule>& rules, const SurveyOptions& options,
                     const Control& control) {
  check_survey(rules, options);
  SurveyLedger ledger{rules, options};
  const std::size_t first = ledger.results.size();
  std::mutex mutex;
  std::map<std::size_t, RuleSurvey> finished;  // and not yet in the ledger
  const auto run_one = [&](std::uint64_t number, unsigned /*thread*/, const std::stop_token& halt) {
    try {
      RuleSurvey result = survey_rule(rules[first + number], options, halt);
      const std::scoped_lock lock{mutex};
      finished[first + number] = std::move(result);
    } catch (const StoppedError&) {
      // The rule is left out, and so are those after it.
    }
  };
  const auto catch_up = [&](bool is_last) {
    {
      const std::scoped_lock lock{mutex};
      while (auto next = finished.extract(ledger.results.size()))
        ledger.add(std::move(next.mapped()));
    }
    ledger.save(is_last, control.on_warning);
    control.report({ledger.results.size(), rules.size()});
  };
  side_by_side(rules.size() - first, resolved({.threads = options.threads}).threads, run_one,
               control.stop, [&] { catch_up(false); });
  catch_up(true);
  return {std::move(ledger.results), ledger.schedule.failure()};
}

std::vector<RuleSurvey> survey(const std::vector<Rule>& rules, const SurveyOptions& options,
                               const Control& control) {
  return run_survey(rules, options, control).results;
}

}  // namespace lifelab
