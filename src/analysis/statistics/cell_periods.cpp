#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "analysis/statistics/statistics.hpp"
#include "world/access.hpp"
#include "world/tree/state_leaves.hpp"

namespace lifelab {
namespace {

constexpr std::string_view period_rule_name = "lifelab-periods";

/// How many times the changes of one cell repeat within `period`.
std::int64_t repeats_in(std::span<const CellChange> changes, std::int64_t period) {
  const std::int64_t count = std::ssize(changes);
  for (std::int64_t length = 1; length < count; ++length) {
    if (count % length != 0 || period % (count / length) != 0) continue;
    const std::int64_t repeats = count / length;
    const auto is_repeat = [&](const auto& later, const auto& earlier) {
      return later.time - earlier.time == period / repeats && later.state == earlier.state;
    };
    if (std::equal(changes.begin() + length, changes.end(), changes.begin(), is_repeat))
      return repeats;
  }
  return 1;
}

/// The cells that are ever live, grouped by their own minimal period.
using CellsByPeriod = std::map<std::int64_t, Cells>;

CellsByPeriod by_period(const Cells& first, std::vector<CellChange> changes, std::int64_t period) {
  std::sort(changes.begin(), changes.end(), [](const CellChange& a, const CellChange& b) {
    return a.cell != b.cell ? a.cell < b.cell : a.time < b.time;
  });
  CellsByPeriod cells;
  Cells rotor;
  for (auto begin = changes.begin(), end = begin; begin != changes.end(); begin = end) {
    while (end != changes.end() && end->cell == begin->cell) ++end;
    cells[period / repeats_in(std::span{begin, end}, period)].push_back({begin->cell});
    rotor.push_back({begin->cell});
  }
  if (Cells stator = without(first, rotor); !stator.empty()) cells[1] = std::move(stator);
  return cells;
}

/// Empty if there are more periods than a rule can have states.
std::optional<World> period_map_of(const CellsByPeriod& cells) {
  if (std::ssize(cells) + 2 > most_states) return std::nullopt;
  StateTreeBuilder builder;
  std::string names;
  int last_state = 1;
  for (const auto& [period, places] : cells) {
    const int state = period == 1 ? 1 : ++last_state;
    names += period == 1 ? "1 stator\n" : fmt::format("{} period {}\n", state, period);
    for (const Cell& cell : places) builder.add(cell, state);
  }
  const Rule rule{fmt::format(
      "@RULE {}\n@TABLE\nn_states:{}\nneighborhood:vonNeumann\nsymmetries:none\n@NAMES\n{}",
      period_rule_name, last_state + 1, names)};
  return with_states(World{}.with_rule(rule), builder.finish());
}

}  // namespace

void add_changes(const Cells& before, const Cells& after, std::int64_t time,
                 std::vector<CellChange>& changes) {
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    const Cell cell =
        j == after.size() || (i < before.size() && before[i] < after[j]) ? before[i] : after[j];
    const int old_state = i < before.size() && before[i] == cell ? before[i++].state : 0;
    const int new_state = j < after.size() && after[j] == cell ? after[j++].state : 0;
    if (new_state != old_state)
      changes.push_back({cell, static_cast<std::int32_t>(time), new_state});
  }
}

void add_cell_periods(Identity& identity, const Cells& first, std::vector<CellChange> changes) {
  const CellsByPeriod cells = by_period(first, std::move(changes), *identity.period);
  std::int64_t active = 0;
  for (const auto& [period, places] : cells)
    active += identity.cell_periods[period] = std::ssize(places);
  const auto count_of = [&](std::int64_t period) {
    return cells.contains(period) ? identity.cell_periods.at(period) : 0;
  };
  const auto share = [&](auto part) {
    return static_cast<double>(part) / static_cast<double>(active);
  };
  identity.stator = count_of(1);
  identity.rotor = active - count_of(1);
  identity.volatility = share(*identity.rotor);
  identity.strict_volatility = share(count_of(*identity.period));
  identity.temperature = share(*identity.heat);
  identity.period_map = period_map_of(cells);
}

bool is_period_map(const Rule& rule) { return RuleDefinition::of(rule).text == period_rule_name; }

}  // namespace lifelab
