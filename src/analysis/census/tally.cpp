#include "analysis/census/tally.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include <fmt/core.h>

#include "analysis/objects/naming.hpp"
#include "analysis/objects/objects.hpp"
#include "format/codecs/apgcode.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

using Numbers = std::vector<std::uint64_t>;

void merge(Numbers& numbers, const Numbers& more) {
  const auto added = numbers.insert(numbers.end(), more.begin(), more.end());
  std::inplace_merge(numbers.begin(), added, numbers.end());
}

void add_count(Tally::Count& count, const Tally::Count& more) {
  count.objects += more.objects;
  merge(count.samples, more.samples);
  count.samples.erase(std::ranges::unique(count.samples).begin(), count.samples.end());
  count.samples.resize(std::min(count.samples.size(), Tally::most_samples));
}

std::string line_of(std::string words, const Numbers& numbers) {
  for (const std::uint64_t number : numbers) words += fmt::format(" {}", number);
  return words + '\n';
}

}  // namespace

void Tally::add(const Tally& other) {
  soups += other.soups;
  for (const auto& [code, more] : other.counts) add_count(counts[code], more);
  for (const Census::Lifespan& soup : other.longest) add_lifespan(soup);
  contenders.insert(contenders.end(), other.contenders.begin(), other.contenders.end());
  merge(growing, other.growing);
  merge(unsettled, other.unsettled);
  for (const auto& [code, more] : other.growth) merge(growth[code], more);
}

void Tally::add_lifespan(const Census::Lifespan& soup) {
  const auto ranks_higher = [](const Census::Lifespan& a, const Census::Lifespan& b) {
    return a.lifespan != b.lifespan ? a.lifespan > b.lifespan : a.soup < b.soup;
  };
  longest.insert(std::ranges::upper_bound(longest, soup, ranks_higher), soup);
  if (longest.size() > most_longest) longest.pop_back();
}

void Tally::merge_hexagonal_duplicates(const Rule& rule) {
  const Namer namer{rule};
  if (!namer.is_hexagonal()) return;
  for (const auto& [code, count] : std::exchange(counts, {})) {
    const auto orbit = looks_like_apgcode(code)
                           ? find_orbit(decode_apgcode(code, rule), default_limit)
                           : std::nullopt;
    add_count(counts[orbit ? namer.apgcode(*orbit) : code], count);
  }
}

std::int64_t Tally::lifespan_to_match() const {
  return longest.size() < most_longest ? 0 : longest.back().lifespan;
}

Census Tally::to_census(Census census) const {
  assert(contenders.empty());
  census.soups = soups;
  census.longest = longest;
  census.growing = growing;
  census.unsettled = unsettled;
  census.growth = growth;
  std::map<std::string, ObjectCount> known;
  for (const ObjectCount& object : std::exchange(census.objects, {})) {
    if (object.period) known[object.apgcode] = object;
  }
  for (const auto& [code, count] : counts) {
    ObjectCount& object = census.objects.emplace_back(
        known.contains(code) ? known[code] : ObjectCount::of(code, census.rule));
    object.name = object_name(code, census.rule);
    object.count = count.objects;
    object.samples = count.samples;
  }
  rank(census.objects);
  return census;
}

Tally Tally::from_census(const Census& census) {
  Tally tally{.soups = census.soups,
              .growing = census.growing,
              .unsettled = census.unsettled,
              .growth = census.growth};
  for (const Census::Lifespan& soup : census.longest) tally.add_lifespan(soup);
  for (const ObjectCount& object : census.objects)
    tally.counts[object.apgcode] = {object.count, object.samples};
  return tally;
}

std::string Tally::to_text() const {
  std::string text =
      line_of("soups", {soups}) + line_of("growing", growing) + line_of("unsettled", unsettled);
  for (const auto& [code, numbers] : growth) text += line_of("growth " + code, numbers);
  for (const auto& [soup, lifespan] : longest)
    text += fmt::format("longest {} {}\n", soup, lifespan);
  for (const auto& [soup, bound] : contenders)
    text += fmt::format("contender {} {}\n", soup, bound);
  for (const auto& [code, count] : counts) {
    text += line_of(fmt::format("object {} {}", code, count.objects), count.samples);
  }
  return text;
}

Tally Tally::from_text(std::string_view text) {
  Tally tally;
  for (const std::string_view line : split(text, '\n')) {
    const auto words = words_of(line);
    if (words.empty()) continue;
    const auto refuse = [&] {
      throw Error(fmt::format("{} is not a valid line of a census", quote(line)));
    };
    Numbers numbers;
    const bool has_code = words[0] == "object" || words[0] == "growth";
    for (std::size_t i = has_code ? 2 : 1; i < words.size(); ++i) {
      const auto number = parse_number<std::uint64_t>(words[i]);
      if (!number) refuse();
      numbers.push_back(*number);
    }
    if (words[0] == "soups" && numbers.size() == 1) {
      tally.soups = numbers[0];
    } else if (words[0] == "growing" || words[0] == "unsettled") {
      (words[0] == "growing" ? tally.growing : tally.unsettled) = numbers;
    } else if (words[0] == "growth" && !numbers.empty()) {
      tally.growth[std::string{words[1]}] = numbers;
    } else if (words[0] == "longest" && numbers.size() == 2) {
      tally.add_lifespan({numbers[0], static_cast<std::int64_t>(numbers[1])});
    } else if (words[0] == "contender" && numbers.size() == 2) {
      tally.contenders.push_back({numbers[0], static_cast<std::int64_t>(numbers[1])});
    } else if (words[0] == "object" && !numbers.empty()) {
      tally.counts[std::string{words[1]}] = {numbers[0], {numbers.begin() + 1, numbers.end()}};
    } else {
      refuse();
    }
  }
  return tally;
}

}  // namespace lifelab
