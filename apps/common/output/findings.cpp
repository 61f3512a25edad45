#include "common/output/findings.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "format/soup.hpp"
#include "job/soup_census.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

std::string joined(std::span<const std::uint64_t> numbers) {
  return fmt::format("{}", fmt::join(numbers, " "));
}

std::uint64_t total_of(const Census& census) {
  std::uint64_t total = 0;
  for (const ObjectCount& object : census.objects) total += object.count;
  return total;
}

double share_of(const ObjectCount& object, std::uint64_t total) {
  return static_cast<double>(object.count) / static_cast<double>(total);
}

std::string text_or_blank(const std::optional<std::int64_t>& number) {
  return number ? std::to_string(*number) : "";
}

/// Speeds and rules may contain commas.
std::string csv_field(const std::string& text) {
  return text.find(',') == nowhere ? text : fmt::format("\"{}\"", text);
}

/// Lines up columns, with `<` or `>` for each. An entry over `widest` overflows its column. A
/// column that has only its heading is left out.
std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view sides,
                    std::size_t widest) {
  std::vector<std::size_t> widths(sides.size());
  for (const auto& row : std::span{rows}.subspan(1)) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].empty()) continue;
      widths[i] =
          std::max({widths[i], rows[0][i].size(), row[i].size() > widest ? 0 : row[i].size()});
    }
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      text += sides[i] == '<' ? fmt::format("{:<{}}  ", row[i], widths[i])
                              : fmt::format("{:>{}}  ", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string object_rows(std::span<const ObjectCount> objects, std::uint64_t total) {
  std::vector<std::vector<std::string>> rows{
      {"count", "share", "name", "apgcode", "period", "cells", "speed", "in soups"}};
  for (const ObjectCount& object : objects) {
    const auto samples =
        std::span{object.samples}.first(std::min<std::size_t>(object.samples.size(), 3));
    rows.push_back({std::to_string(object.count),
                    fmt::format("{:.4f}%", 100 * share_of(object, total)), object.name,
                    object.apgcode, text_or_blank(object.period), text_or_blank(object.population),
                    object.speed, joined(samples)});
  }
  return aligned(rows, ">><<>><<", 40);
}

std::string which_soups(const Census& census) {
  std::string text = fmt::format("Soups {}, ", census.soups);
  if (census.first != 0) text += fmt::format("First {}, ", census.first);
  text += fmt::format("Seed {}, ", printable(census.seed));
  if (census.soup_size != SoupSize{})
    text += fmt::format("Size {}, ", census.soup_size.to_string());
  return census.symmetry == "C1" ? text : fmt::format("{}Symmetry {}, ", text, census.symmetry);
}

std::string notable_soups(const Census& census) {
  std::string text;
  if (!census.longest.empty()) text += "\nLongest-lived:\n";
  // A soup's name has no rule.
  const std::string rule =
      census.rule == Rule{} ? "" : " --rule " + printable(census.rule.to_string());
  for (const auto& [soup, lifespan] : census.longest) {
    text += fmt::format(
        "{:>8}  soup:{}{}\n", lifespan,
        printable(full_soup_name(census.symmetry, census.soup_size, soup_name(census.seed, soup))),
        rule);
  }
  const auto list = [&](std::string_view what, const std::vector<std::uint64_t>& soups) {
    if (!soups.empty())
      text += fmt::format("\n{} ({}, not counted): {}\n", what, soups.size(), joined(soups));
  };
  list("Soups that grow", census.growing);
  for (const auto& [code, soups] : census.growth)
    text += fmt::format("  {}: {}\n", code, joined(soups));
  list("Soups that did not settle", census.unsettled);
  return text;
}

/// The different speeds of some spaceships, or periods of oscillators, by increasing period.
std::string motions_of(std::vector<ObjectCount> objects) {
  std::ranges::stable_sort(objects, {}, &ObjectCount::period);
  std::vector<std::string> motions;
  for (const ObjectCount& object : objects) {
    const std::string motion =
        object.speed.empty() ? "p" + text_or_blank(object.period) : object.speed;
    if (std::ranges::count(motions, motion) == 0) motions.push_back(motion);
  }
  return fmt::format("{}", fmt::join(motions, ", "));
}

std::string codes_of(const std::vector<ObjectCount>& objects) {
  std::string codes;
  for (const ObjectCount& object : objects) codes += (codes.empty() ? "" : " ") + object.apgcode;
  return codes;
}

}  // namespace

std::string census_table(const Census& census, bool is_of_soups, std::size_t rows) {
  const std::uint64_t total = total_of(census);
  std::string text = fmt::format("Objects {}, Kinds {}, Rule {}\n", total, census.objects.size(),
                                 census.rule.to_string());
  if (is_of_soups) text = which_soups(census) + text;
  if (!census.gaps.empty()) text += fmt::format("Without {}\n", describe_gaps(census));
  rows = std::min(rows, census.objects.size());
  if (rows != 0) text += object_rows(std::span{census.objects}.first(rows), total);
  if (rows < census.objects.size())
    text += fmt::format("and {} more in the file\n", census.objects.size() - rows);
  return text + notable_soups(census);
}

std::string describe_gaps(const Census& census) {
  const std::size_t shown = std::min<std::size_t>(census.gaps.size(), 10);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i)
    text += (i == 0 ? "" : ", ") + describe_soups(census.gaps[i]);
  if (shown == census.gaps.size()) return text;
  return fmt::format("{} and more; the JSON lists all {} gaps", text, census.gaps.size());
}

std::string census_csv(const Census& census) {
  const std::uint64_t total = total_of(census);
  std::string text = "apgcode,count,name,share,samples,period,speed,population\n";
  for (const ObjectCount& object : census.objects) {
    text +=
        fmt::format("{},{},{},{:.6g},{},{},{},{}\n", object.apgcode, object.count, object.name,
                    share_of(object, total), joined(object.samples), text_or_blank(object.period),
                    csv_field(object.speed), text_or_blank(object.population));
  }
  const auto list = [&](std::string_view what, const std::vector<std::uint64_t>& soups) {
    if (!soups.empty()) text += fmt::format("{},{},,,{},,,\n", what, soups.size(), joined(soups));
  };
  list("growing", census.growing);
  list("unsettled", census.unsettled);
  return text;
}

std::string survey_table(std::span<const RuleSurvey> results, bool has_rows) {
  std::vector<std::vector<std::string>> rows{
      {"rule", "verdict", "soups", "oscillators", "spaceships"}};
  std::map<RuleSurvey::Verdict, std::size_t> verdicts;
  for (const RuleSurvey& result : results) {
    ++verdicts[result.verdict];
    if (!has_rows) continue;
    rows.push_back({printable(result.rule.to_string()), std::string{to_string(result.verdict)},
                    std::to_string(result.soups), motions_of(result.oscillators),
                    motions_of(result.spaceships)});
  }
  std::string text = rows.size() > 1 ? aligned(rows, "<<><<", 80) : "";
  text += fmt::format("Rules {}", results.size());
  for (const auto& [verdict, count] : verdicts)
    text += fmt::format(", {} {}", to_string(verdict), count);
  return text + '\n';
}

std::string survey_csv(std::span<const RuleSurvey> results) {
  std::string text =
      "rule,verdict,soups,died,settled,chaotic,exploded,spaceships,oscillators,speeds,periods\n";
  for (const RuleSurvey& result : results) {
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{}\n", csv_field(result.rule.to_string()),
                        to_string(result.verdict), result.soups, result.died, result.settled,
                        result.chaotic, result.exploded, codes_of(result.spaceships),
                        codes_of(result.oscillators), csv_field(motions_of(result.spaceships)),
                        csv_field(motions_of(result.oscillators)));
  }
  return text;
}

std::string trials_csv(std::span<const Trial> trials) {
  std::string text = "density,seed,generation,period,final_density,population\n";
  for (const Trial& trial : trials) {
    text += fmt::format("{},{},{},{},{},{}\n", trial.density, trial.seed, trial.generation,
                        trial.period ? trial.period->to_string() : "",
                        trial.final_density ? fmt::format("{}", *trial.final_density) : "",
                        trial.population);
  }
  return text;
}

std::string trials_table(std::span<const Trial> trials) {
  std::string text = "density  trials  stable  mean generation";
  const bool has_density = !trials.empty() && trials.front().final_density;
  text += has_density ? "  mean final density\n" : "\n";
  while (!trials.empty()) {
    const double density = trials.front().density;
    std::size_t count = 0;
    std::size_t stable = 0;
    double generations = 0;
    double final_densities = 0;
    for (; count < trials.size() && trials[count].density == density; ++count) {
      stable += trials[count].period ? 1 : 0;
      generations += trials[count].generation.to_double();
      final_densities += trials[count].final_density.value_or(0);
    }
    const auto n = static_cast<double>(count);
    text += fmt::format("{:>7}  {:>6}  {:>6}  {:>15.0f}", density, count, stable, generations / n);
    text += has_density ? fmt::format("  {:>18.4f}\n", final_densities / n) : "\n";
    trials = trials.subspan(count);
  }
  return text;
}

}  // namespace lifelab::cli
