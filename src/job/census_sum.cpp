// Adds up censuses of different soups of one family.
#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include <lifelab/census.hpp>

#include "analysis/census/soup_counter.hpp"
#include "engine/driver.hpp"
#include "job/soup_census.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

void require_same(std::string_view what, std::string_view a, std::string_view b) {
  if (a != b) throw Error(fmt::format("the {} differ: {} and {}", what, quote(a), quote(b)));
}

/// A census with no stored limit is assumed to have the other's. This throws if a soup disproves
/// that: one that lived longer, or one that was abandoned too soon.
void require_limit(const Census& part, std::int64_t limit) {
  const auto refuse = [&](const Census::Lifespan& soup, std::string_view fate) {
    throw Error(
        fmt::format("the limits differ: one is {} generations, and soup {}, which lives "
                    "for {}, was {}",
                    limit, soup.soup, soup.lifespan, fate));
  };
  if (!part.longest.empty() && part.longest.front().lifespan > limit)
    refuse(part.longest.front(), "counted");
  if (part.unsettled.empty()) return;
  const Census again = census(1, part.seed,
                              {.rule = part.rule,
                               .threads = 1,
                               .limit = limit,
                               .symmetry = part.symmetry,
                               .first = part.unsettled.front(),
                               .soup_size = part.soup_size});
  if (!again.longest.empty()) refuse(again.longest.front(), "given up");
}

std::optional<std::int64_t> common_limit(const Census& a, const Census& b) {
  if (a.limit && b.limit && *a.limit != *b.limit)
    throw Error(fmt::format("the limits differ: {} and {} generations", *a.limit, *b.limit));
  if (a.limit && !b.limit) require_limit(b, *a.limit);
  if (b.limit && !a.limit) require_limit(a, *b.limit);
  return a.limit ? a.limit : b.limit;
}

/// Sets the sum's `first` and `gaps`. Throws `Error` if they share a soup.
void join_ranges(const Census& a, const Census& b, Census& sum) {
  std::vector<Census::Range> ranges = counted_ranges(a);
  for (const Census::Range& range : counted_ranges(b)) ranges.push_back(range);
  std::ranges::sort(ranges, {}, &Census::Range::first);
  sum.first = ranges.empty() ? std::min(a.first, b.first) : ranges.front().first;
  std::uint64_t end = sum.first;
  for (const auto& [first, soups] : ranges) {
    if (first < end) {
      throw Error(fmt::format("they overlap, since both hold {}",
                              describe_soups({first, std::min(soups, end - first)})));
    }
    if (first > end) sum.gaps.push_back({end, first - end});
    end = first + soups;
  }
}

Census sum_of(const Census& a, const Census& b) {
  for (const Census* census : {&a, &b}) {
    if (census->soups == 0 && !census->objects.empty())
      throw Error("one is of a pattern, not of soups");
  }
  require_same("seeds", a.seed, b.seed);
  require_same("symmetries", a.symmetry, b.symmetry);
  require_same("soup sizes", a.soup_size.to_string(), b.soup_size.to_string());
  if (a.rule != b.rule) {
    require_same("rules", a.rule.to_string(), b.rule.to_string());
    throw Error(fmt::format("two different rules are called {}", quote(a.rule.to_string())));
  }
  Census sum{.seed = a.seed,
             .rule = a.rule,
             .objects = a.objects,
             .symmetry = a.symmetry,
             .limit = common_limit(a, b),
             .soup_size = a.soup_size};
  sum.objects.insert(sum.objects.end(), b.objects.begin(), b.objects.end());
  join_ranges(a, b, sum);
  Tally tally;
  // One without a limit may be a pickle of release 0.1.
  for (const Census* part : {&a, &b})
    tally.add(Tally::from_census(part->limit ? *part : up_to_date(*part)));
  return tally.to_census(std::move(sum));
}

}  // namespace

Census up_to_date(const Census& census) {
  CensusOptions options{
      .rule = census.rule, .symmetry = census.symmetry, .soup_size = census.soup_size};
  options.limit = census.limit.value_or(options.limit);
  Tally tally = Tally::from_census(census);
  migrate(tally, {census.seed, options}, resolved({}).threads, {}, [] {});
  return tally.to_census(census);
}

std::vector<Census::Range> counted_ranges(const Census& census) {
  std::vector<Census::Range> ranges;
  Census::Range rest{census.first, census.soups};
  for (const Census::Range& gap : census.gaps) {
    const std::uint64_t soups = gap.first - rest.first;
    if (gap.first <= rest.first || soups >= rest.soups || gap.first + gap.soups <= gap.first)
      throw Error("the gaps are out of order or outside the soups");
    ranges.push_back({rest.first, soups});
    rest = {gap.first + gap.soups, rest.soups - soups};
  }
  if (rest.first + rest.soups < rest.first) throw Error("the soup numbers are too high");
  if (rest.soups != 0) ranges.push_back(rest);
  return ranges;
}

std::string describe_soups(const Census::Range& range) {
  return range.soups == 1
             ? fmt::format("soup {}", range.first)
             : fmt::format("soups {} to {}", range.first, range.first + range.soups - 1);
}

bool operator==(const Census& a, const Census& b) {
  const auto results = [](const Census& census) {
    return std::tie(census.soups, census.seed, census.rule, census.objects, census.longest,
                    census.growing, census.unsettled, census.growth, census.symmetry, census.first,
                    census.gaps, census.soup_size);
  };
  return results(a) == results(b);
}

Census operator+(const Census& a, const Census& b) try {
  if (a == Census{}) return b;
  return b == Census{} ? a : sum_of(a, b);
} catch (const Error& error) {
  throw Error(fmt::format("the censuses cannot be merged: {}", error.what()));
}

}  // namespace lifelab
