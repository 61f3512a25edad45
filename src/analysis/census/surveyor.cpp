// Unlike a census, a survey proves nothing about a soup. It watches the population until that
// repeats or grows large, and then runs each cluster of cells alone to see if it is an object.
#include "analysis/census/surveyor.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "analysis/cycle.hpp"
#include "analysis/objects/naming.hpp"
#include "analysis/objects/objects.hpp"
#include "format/soup.hpp"
#include "world/access.hpp"

namespace lifelab {
namespace {

using Verdict = RuleSurvey::Verdict;
using Populations = std::vector<std::int64_t>;

/// Work is estimated from the cells alone, in units of about a nanosecond.
namespace survey_work {
constexpr double for_each_soup = 250e3;  // on average, and more for a larger soup
constexpr double longest_soup = 16 * for_each_soup;
constexpr double start = 10e3;         // of an engine
constexpr double sample = 500;         // of the population
constexpr double step = 0.5;           // of a cell
constexpr double listing = 50;         // of a cell
constexpr double naming = 1000;        // of a cell in one phase
constexpr double largest_named = 4e6;  // for a range of 1
}  // namespace survey_work

/// The generations between samples. The commonest periods divide it.
constexpr int survey_stride = 12;
/// A soup has exploded when its population is this many times its area.
constexpr int explosion_factor = 16;
/// The longest period, and the most clusters, to look at around a soup that has not settled.
constexpr int longest_escaping_period = 32;
constexpr std::size_t most_escaping_clusters = 24;

SoupSize usual_soup_size(const Rule& rule, int factor = 1) {
  const std::int64_t side = std::min(factor * 8 * (rule.range() + 1), 1024);
  return {side, side};
}

/// Whether the last quarter of a run has twice the population of its second quarter.
bool is_spreading(const Populations& populations) {
  const std::ptrdiff_t quarter = std::ssize(populations) / 4;
  const auto sum_from = [&](auto first) { return std::reduce(first, first + quarter); };
  return sum_from(populations.end() - quarter) > 2 * sum_from(populations.end() - 3 * quarter);
}

Verdict verdict_of(const RuleSurvey& result) {
  if (8 * (result.chaotic + result.exploded) >= result.soups)
    return result.exploded >= result.chaotic ? Verdict::explodes : Verdict::chaotic;
  return 10 * result.died >= 9 * result.soups ? Verdict::dies : Verdict::settles;
}

/// Faster than `list_cells`, for an explosion whose states do not matter.
Cells positions_in(const World& world) {
  return list_cells(with_cells(World{}, occupied_cells(world)));
}

class Surveyor {
 public:
  Surveyor(const Rule& rule, const SurveyOptions& options, const std::stop_token& stop)
      : options_(options),
        context_({.engine = Engine::tiles, .threads = 1}, {stop}),
        setting_(World{}.with_rule(without_annotations(rule))),
        namer_(setting_.rule()),
        result_{.rule = rule, .soup_size = options.soup_size.value_or(usual_soup_size(rule))},
        area_(std::max(result_.soup_size.width * result_.soup_size.height,
                       usual_soup_size(rule).width * usual_soup_size(rule).height)) {}

  RuleSurvey run(bool wants_objects) {
    const SoupSymmetry layout = symmetry_named("C1").resized(result_.soup_size);
    const double budget = scaled(survey_work::for_each_soup) * static_cast<double>(options_.soups);
    for (; result_.soups < options_.soups; ++result_.soups) {
      const bool has_enough =
          work_ > budget || 4 * (result_.exploded + result_.chaotic) >= options_.soups;
      if (has_enough && result_.soups >= std::max<std::uint64_t>(options_.soups / 8, 4)) break;
      const World start = layout.world(soup_name(options_.seed, result_.soups));
      Driver driver{start.with_rule(setting_.rule()), context_.options()};
      const std::int64_t period = follow(driver);
      if (wants_objects && work_ < 2 * budget) collect(driver.world(), period);
    }
    result_.verdict = verdict_of(result_);
    for (ObjectCount& object : ranked(counts_, setting_.rule())) {
      object.samples = {first_soups_[object.apgcode]};
      const bool moves = object.apgcode.starts_with("xq") || object.apgcode.starts_with("ov_q");
      (moves ? result_.spaceships : result_.oscillators).push_back(std::move(object));
    }
    return result_;
  }

  [[nodiscard]] std::uint64_t mean_generations() const { return generations_ / result_.soups; }

 private:
  [[nodiscard]] double scaled(double work) const { return work * static_cast<double>(area_) / 256; }

  /// Runs a soup and counts its fate. Returns a multiple of its population's period, or 0.
  std::int64_t follow(Driver& driver) {
    constexpr std::ptrdiff_t fewest_samples = 16;
    const double last_work = work_ + scaled(survey_work::longest_soup);
    work_ += survey_work::start;
    Populations populations;
    for (std::ptrdiff_t next_look = fewest_samples;;) {
      context_.advance(driver, survey_stride);
      generations_ += survey_stride;
      const std::int64_t population = driver.chooser().population().to_int64();
      work_ +=
          survey_work::sample + survey_work::step * survey_stride * static_cast<double>(population);
      if (population == 0 || population > explosion_factor * area_) {
        ++(population == 0 ? result_.died : result_.exploded);
        return 0;
      }
      populations.push_back(population);
      const std::ptrdiff_t samples = std::ssize(populations);
      const bool is_last = samples * survey_stride >= options_.limit || work_ > last_work;
      if (samples < next_look && !is_last) continue;
      next_look += samples / 4;
      const auto recent = std::min(samples, std::max(samples / (is_last ? 2 : 4), fewest_samples));
      const auto trend = trend_of({populations.end() - recent, populations.end()});
      if (trend && trend->degree == 0) {
        ++result_.settled;
        return trend->lag * survey_stride;
      }
      if (!is_last) continue;
      ++(trend || is_spreading(populations) ? result_.exploded : result_.chaotic);
      return 0;
    }
  }

  /// Counts the objects in ash of this `period`, or else the outermost ones.
  void collect(const World& world, std::int64_t period) {
    if (world.empty()) return;
    const Cells cells = positions_in(world);
    const std::int64_t phases = std::min<std::int64_t>(period, 24);
    std::vector<Cells> clusters =
        clusters_of(cells, period == 0 ? cells : list_cells(envelope_of(world, phases, context_)),
                    reach_of(world.rule()));
    work_ += survey_work::listing * static_cast<double>(cells.size()) +
             survey_work::start * static_cast<double>(phases) / 4;
    const auto distance = [middle = Cell{result_.soup_size.width / 2,
                                         result_.soup_size.height / 2}](const Cells& cluster) {
      return std::abs(cluster.front().x - middle.x) + std::abs(cluster.front().y - middle.y);
    };
    std::ranges::stable_sort(clusters, std::greater{}, distance);
    if (period == 0) {
      std::erase_if(clusters,
                    [&](const Cells& cluster) { return std::ssize(cluster) > area_ / 4; });
      clusters.resize(std::min(clusters.size(), most_escaping_clusters));
    }
    for (Cells& cluster : clusters) {
      if (world.rule().states() > 2) {
        for (StateCell& cell : cluster) cell.state = world.state_at(cell);
      }
      const Cells shape = moved(cluster, -1 * cluster.front());
      auto known = shapes_.find(shape);
      if (known == shapes_.end()) {
        // Cells that recur rotated have the same population, so a period can be four times as long.
        const std::int64_t longest = period != 0 ? 4 * period : longest_escaping_period;
        known = shapes_.emplace(shape, codes_in(shape, longest)).first;
      }
      for (const std::string& code : known->second) {
        ++counts_[code];
        first_soups_.try_emplace(code, result_.soups);
      }
    }
  }

  /// The spaceships and oscillators in a cluster, if it repeats within `longest` generations.
  std::vector<std::string> codes_in(const Cells& shape, std::int64_t longest) {
    const World alone = world_of(shape, setting_);
    const Probe seen = probe(alone, longest, 1, context_, 3 * std::ssize(shape) + area_ / 4);
    work_ +=
        survey_work::start + survey_work::sample * static_cast<double>(seen.populations.size());
    if (!seen.cycle) return {};
    const std::int64_t period = seen.cycle->period.to_int64();
    if (period == 1 && !seen.cycle->moves()) return {};
    const double naming = survey_work::naming * static_cast<double>(period * std::ssize(shape));
    if (naming > scaled(survey_work::largest_named)) return {};
    work_ += naming;
    const auto orbit = find_orbit(alone, 2 * period, &context_);  // the background may blink
    std::vector<std::string> codes =
        orbit ? namer_.object_codes(*orbit) : std::vector<std::string>{};
    std::erase_if(codes, [](const std::string& code) { return code.starts_with("xs"); });
    return codes;
  }

  const SurveyOptions& options_;
  AnalysisContext context_;
  World setting_;
  Namer namer_;
  RuleSurvey result_;
  std::int64_t area_;  // of a soup, but no less than is usual for the rule
  double work_ = 0;
  std::uint64_t generations_ = 0;
  std::unordered_map<Cells, std::vector<std::string>> shapes_;
  ObjectCounts counts_;
  std::map<std::string, std::uint64_t> first_soups_;
};

}  // namespace

std::string_view to_string(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"dies", "settles", "chaotic", "explodes"};
  return names.at(static_cast<std::size_t>(verdict));
}

RuleSurvey survey_rule(const Rule& rule, const SurveyOptions& options,
                       const std::stop_token& stop) {
  Surveyor surveyor{rule, options, stop};
  RuleSurvey result = surveyor.run(true);
  if (options.soup_size || result.verdict >= Verdict::chaotic) return result;
  // Under a rule such as Diamoeba, only a large soup can sustain itself. But where small soups live
  // long, as in Life, some large ones merely outlive the limit.
  const bool were_brief = surveyor.mean_generations() < 500;
  SurveyOptions larger = options;
  larger.soups = were_brief ? 8 : 3;
  larger.soup_size = usual_soup_size(rule, 4);
  const RuleSurvey large = Surveyor{rule, larger, stop}.run(false);
  if ((were_brief ? 4 : 1) * (large.chaotic + large.exploded) < large.soups) return result;
  result.verdict = large.verdict;
  for (const auto count : {&RuleSurvey::soups, &RuleSurvey::died, &RuleSurvey::settled,
                           &RuleSurvey::chaotic, &RuleSurvey::exploded})
    result.*count += large.*count;
  return result;
}

}  // namespace lifelab
