// Counts the objects in two generations one recurrence apart. Engines, catalysts and ash are the
// same in both, so the difference is what was emitted in between.

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "analysis/growth.hpp"
#include "analysis/objects/naming.hpp"
#include "analysis/objects/orbit.hpp"

namespace lifelab {
namespace {

/// The change in the count of each periodic piece, by phase. It may be negative.
using Surplus = std::unordered_map<std::shared_ptr<const Orbit>, std::int64_t>;

Surplus surplus_of(const Growth& growth, std::int64_t traced, const AnalysisContext& context) {
  BodyFinder finder{growth.world, traced, context};
  Surplus surplus;
  for (const int recurrences : {1, 2}) {
    for (const Cells& piece : pieces_of(growth, recurrences, traced, context)) {
      if (const auto body = finder.find(piece)) surplus[body->orbit] += recurrences == 1 ? -1 : 1;
    }
  }
  std::erase_if(surplus, [](const auto& entry) { return entry.second == 0; });
  return surplus;
}

/// Whether the surplus accounts for all the growth, in each generation of a recurrence. It does not
/// if something else grows too, or if the pieces are parts of one object and will meet again.
bool explains(const Surplus& surplus, const std::vector<std::int64_t>& populations) {
  const std::size_t recurrence = populations.size() / 2;
  for (std::size_t time = 0; time < recurrence; ++time) {
    std::int64_t gain = 0;
    for (const auto& [orbit, count] : surplus)
      gain += count * std::ssize(orbit->phases[time % orbit->phases.size()]);
    if (gain != populations[time + recurrence] - populations[time]) return false;
  }
  return true;
}

/// The emissions as strict objects, for one of the `periods` in a recurrence. A wick appears as one
/// object gained and a shorter one lost.
std::vector<Emission> emissions_in(const Surplus& surplus, std::int64_t periods, const Rule& rule) {
  const Namer namer{rule};
  std::map<std::pair<std::string, Cell>, std::int64_t> counts;
  for (const auto& [orbit, count] : surplus) {
    for (const Orbit& object : namer.split(*orbit))
      counts[{namer.apgcode(object), object.shift}] += count;
  }
  std::vector<Emission> emissions;
  for (const auto& [kind, count] : counts) {
    if (count < 0 || count % periods != 0) return {};
    const auto& [code, shift] = kind;
    if (count != 0)
      emissions.push_back({code, shift.x, shift.y, static_cast<std::uint64_t>(count / periods),
                           object_name(code, rule)});
  }
  std::ranges::stable_sort(emissions, std::greater{}, &Emission::count);
  return emissions;
}

}  // namespace

std::vector<Emission> emissions_of(const Growth& growth, const AnalysisContext& context) {
  const auto period = growth.period();
  if (!period) return {};
  const World middle = context.run(growth.world, growth.recurrence);
  const auto populations = probe(middle, 2 * growth.recurrence, 1, context).populations;
  for (const std::int64_t traced : tracing_times(growth)) {
    const Surplus surplus = surplus_of(growth, traced, context);
    if (explains(surplus, populations))
      return emissions_in(surplus, growth.recurrence / *period, growth.world.rule());
  }
  return {};
}

}  // namespace lifelab
