#include "render/legend.hpp"

#include "analysis/statistics/statistics.hpp"
#include "render/drawable.hpp"
#include "render/raster/count_classes.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

std::vector<LegendEntry> count_entries(std::size_t colors) {
  std::vector<LegendEntry> entries;
  for (std::size_t count = 0; count < colors; ++count)
    entries.push_back({static_cast<Ink>(ink::neighbors + count), std::to_string(count)});
  entries.back().label += colors > 8 ? " neighbors" : "+ neighbors";
  return entries;
}

std::vector<LegendEntry> class_entries(const CountClasses& classes) {
  std::vector<LegendEntry> entries;
  for (int number = CountClasses::none; number <= CountClasses::other; ++number) {
    if (const std::string label = classes.label(number); !label.empty())
      entries.push_back({static_cast<Ink>(ink::neighbors + number), label});
  }
  entries.front().label += " neighbors";
  return entries;
}

/// The age colors form a scale, so the legend needs only some of them.
std::vector<LegendEntry> age_entries() {
  std::vector<LegendEntry> entries;
  for (const int i : {0, 1, 2, 4, 6, 9, 10, 11})
    entries.push_back({static_cast<Ink>(ink::age + i), std::to_string(ink::ages.at(i))});
  entries.back().label += "+ generations";
  return entries;
}

std::vector<LegendEntry> state_entries(const Rule& rule) {
  const RuleDefinition& definition = RuleDefinition::of(rule);
  std::vector<LegendEntry> entries;
  if (is_period_map(rule)) {  // the numbers of its states would be mistaken for periods
    for (const auto& [state, name] : definition.state_names)
      entries.push_back({ink::of_states(rule)[state], name});
    return entries;
  }
  // Dying states are a scale too. Other rules list every state, unless there are too many.
  const int step = (rule.states() - 1) / (definition.has_dying_states() ? 8 : 40) + 1;
  for (int state = 0; state < rule.states(); ++state) {
    if (state <= 2 || state % step == 0 || state == rule.states() - 1)
      entries.push_back(state_entry(rule, state));
  }
  return entries;
}

}  // namespace

LegendEntry state_entry(const Rule& rule, int state) {
  const auto& names = RuleDefinition::of(rule).state_names;
  return {ink::of_states(rule)[state],
          std::to_string(state) + (names.contains(state) ? ' ' + names.at(state) : "")};
}

std::vector<LegendEntry> legend(const Drawable& drawable, View view, bool has_dots,
                                const Colors& own) {
  if (view == View::age) return age_entries();
  const World world = world_of(drawable);
  if (view == View::cells && (world.rule().states() > 2 || is_period_map(world.rule())))
    return state_entries(world.rule());
  const bool has_b0 = background_is_live(world.rule(), true);
  const char* const live = has_b0 ? "pattern" : "live";
  if (view == View::neighbors) {
    const RangeRule* ranged = range_rule_of(world.rule());
    auto entries = ranged != nullptr
                       ? class_entries(CountClasses{*ranged})
                       : count_entries(own.neighbors.empty() ? 5 : own.neighbors.size());
    if (has_dots) entries.push_back({ink::neighbors + ink::dot, live});
    return entries;
  }
  std::vector<LegendEntry> entries{{ink::live, live}, {ink::dead, has_b0 ? "background" : "dead"}};
  if (view == View::diff) {
    entries.push_back({ink::birth, has_b0 ? "appears" : "birth"});
    entries.push_back({ink::death, has_b0 ? "vanishes" : "death"});
  } else if (view == View::trail) {
    const auto* history = std::get_if<History>(&drawable);
    const BigInt& since = history != nullptr ? history->since() : world.generation();
    entries.push_back({ink::trail, "trail since generation " + brief_number(since)});
  }
  return entries;
}

}  // namespace lifelab
