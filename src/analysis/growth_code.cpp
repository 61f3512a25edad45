// Catagolue's codes for linear growth, such as `yl144_1_16_afb5f3db909e60548f086e22ee3353ac`.
//
// A code is made from the populations of the growing object alone, since a pulsar in the ash beside
// it would change them.

#include <md5.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <iterator>

#include "analysis/growth.hpp"
#include "support/big_math.hpp"

namespace lifelab {
namespace {

/// A number for each generation.
using Series = std::vector<std::int64_t>;

/// Three recurrences are enough to take second differences with a lag of one recurrence.
Series populations_of(const World& world, const Growth& growth, const AnalysisContext& context) {
  return probe(world, 3 * growth.recurrence, 1, context).populations;
}

Series gains_over(const Series& values, std::int64_t lag) {
  Series gains;
  std::transform(values.begin() + lag, values.end(), values.begin(), std::back_inserter(gains),
                 std::minus{});
  return gains;
}

bool has_period(const Series& values, std::int64_t period) {
  return std::equal(values.begin() + period, values.end(), values.begin());
}

std::string md5_of(const std::string& text) {
  MD5_CTX hash;
  std::array<std::uint8_t, MD5_DIGEST_LENGTH> bytes{};
  MD5Init(&hash);
  MD5Update(&hash, reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  MD5Final(bytes.data(), &hash);
  std::string digits;
  for (const unsigned byte : bytes) digits += fmt::format("{:02x}", byte);
  return digits;
}

/// The code is `yl<p>_<q>_<m1>_<h>`. Let P(t) be the population. Then p is the smallest number for
/// which P(t+p) - P(t) has period p, and q is the smallest period of that difference. With
/// d = P(t+q) - P(t), m1, m2 and m3 are the sums of d, d² and d³ over p generations. h is the MD5
/// of `<m2>#<m3>`.
std::string code_for(const Series& populations, std::int64_t recurrence) {
  const auto least = [](std::int64_t multiple, const auto& holds) {
    const auto holds_for = [&](const Cycle& part) { return holds(part.period.to_int64()); };
    return shortest({multiple}, holds_for).period.to_int64();
  };
  const std::int64_t p = least(
      recurrence, [&](std::int64_t lag) { return has_period(gains_over(populations, lag), lag); });
  const Series gains = gains_over(populations, p);
  const std::int64_t q = least(p, [&](std::int64_t lag) { return has_period(gains, lag); });
  BigInt sum;
  BigInt squares;
  BigInt cubes;
  for (std::int64_t t = 0; t < p; ++t) {
    const BigInt d = populations[t + q] - populations[t];
    sum += d;
    squares += d * d;
    cubes += d * d * d;
  }
  return fmt::format("yl{}_{}_{}_{}", p, q, sum, md5_of(fmt::format("{}#{}", squares, cubes)));
}

/// Cells of the generation after one recurrence.
World alone(const Cells& cells, const Growth& growth) {
  return world_of(cells,
                  growth.world.with_generation(growth.world.generation() + growth.recurrence));
}

/// The whole pieces that recur with a source, which excludes ash of any other velocity. They are
/// grouped by whether they ever come near each other, which separates the rest of the ash, and two
/// engines that fly side by side.
std::vector<Cells> candidates_in(const GrowthSource& source, const std::vector<Cells>& pieces,
                                 const Growth& growth, const AnalysisContext& context) {
  Cells cells;
  for (const Cells& piece : pieces) {
    if (overlap(piece, source.followers)) cells.insert(cells.end(), piece.begin(), piece.end());
  }
  cells = in_order(std::move(cells));
  return clusters_along(cells, alone(cells, growth), {}, growth.recurrence, source.shift, context);
}

/// The populations of each growing object, run alone. They are valid only if each is regular from
/// the start, and if together they gain exactly what the world does.
std::vector<Series> growing_objects(const Growth& growth, const AnalysisContext& context) {
  const auto gain_of = [&](const World& world) {
    return context.run(world, growth.recurrence).population() - world.population();
  };
  const BigInt whole_gain = gain_of(growth.world);
  for (const std::int64_t traced : tracing_times(growth)) {
    const std::vector<Cells> pieces = pieces_of(growth, 1, traced, context);
    std::vector<Series> objects;
    Cells taken;  // a wick recurs with both of its ends, but is one object
    BigInt missing = whole_gain;
    for (const GrowthSource& source : growth.sources) {
      for (const Cells& cells : candidates_in(source, pieces, growth, context)) {
        const World object = alone(cells, growth);
        const BigInt gain = overlap(cells, taken) ? 0 : gain_of(object);
        if (gain <= 0 || gain > missing) continue;
        Series populations = populations_of(object, growth, context);
        if (!has_period(gains_over(populations, growth.recurrence), growth.recurrence)) continue;
        objects.push_back(std::move(populations));
        taken.insert(taken.end(), cells.begin(), cells.end());
        taken = in_order(std::move(taken));
        missing -= gain;
      }
    }
    if (missing == 0) return objects;
  }
  return {};
}

}  // namespace

std::vector<std::string> growth_codes(const Growth& growth, const AnalysisContext& context) {
  if (growth.sources.empty()) return {};
  std::vector<std::string> codes;
  for (const Series& populations : growing_objects(growth, context))
    codes.push_back(code_for(populations, growth.recurrence));
  std::ranges::sort(codes);
  return codes;
}

std::string common_growth_code(const Growth& growth, const AnalysisContext& context) {
  const std::vector<Series> objects = growing_objects(growth, context);
  // If no object can be run alone, treat the whole world as the object.
  if (objects.empty())
    return code_for(populations_of(growth.world, growth, context), growth.recurrence);
  Series sum(objects.front().size());
  for (const Series& each : objects) std::ranges::transform(sum, each, sum.begin(), std::plus{});
  return code_for(sum, growth.recurrence);
}

}  // namespace lifelab
