#include "search/plan.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fmt/core.h>

#include "engine/driver.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr std::array<std::string_view, 4> ship_symmetry_names{"none", "odd", "even", "gutter"};

/// The width of a ship when `columns` of its columns are searched. The others are their mirror
/// image.
int width_for_columns(int columns, ShipSymmetry symmetry) {
  const std::array widths{columns, 2 * columns - 1, 2 * columns, 2 * columns + 1};
  return widths.at(static_cast<std::size_t>(symmetry));
}

std::vector<ShipSymmetry> ship_symmetries_to_try(const Rule& rule) {
  using enum ShipSymmetry;
  const RuleDefinition& definition = RuleDefinition::of(rule);
  if (!definition.is_symmetric_under({{-1, 0}, {0, 1}}) &&
      !definition.is_symmetric_under({{1, 0}, {0, -1}}))
    return {none};
  for (unsigned side = 0; side < 8; ++side) {
    const unsigned column = (side & 1) | (side & 2) << 2 | (side & 4) << 4;
    if (rule.next_state(column | column << 2)) return {odd, even, none};  // a birth in the gutter
  }
  // A gutter is last, or it would turn a narrow ship into a pair of them.
  return {odd, even, none, gutter};
}

/// Refuses a width whose tables are too large under every symmetry.
void check_ship_width(SpaceshipQuery query, SearchOptions options) try {
  const bool has_mirror = ship_symmetries_to_try(options.rule).size() > 1 && *query.width > 1;
  query.symmetry = has_mirror ? ShipSymmetry::even : ShipSymmetry::none;
  options.memory = resolved({.memory = options.memory}).memory;
  spaceship_space(query, options);
} catch (const MemoryError& error) {
  throw MemoryError(fmt::format("even for the cheapest symmetry, {}", error.what()));
}

/// The queries with a width and a symmetry that lead up to `query`, the cheapest first.
std::vector<SpaceshipQuery> widening_queries(const SpaceshipQuery& query,
                                             const SearchOptions& options) {
  constexpr int most_columns = 256;  // far more than any tables can hold
  const int widest = query.width.value_or(most_columns);
  const ShipSymmetry last = query.symmetry.value_or(ShipSymmetry::none);
  std::vector<SpaceshipQuery> queries;
  // Narrow spaces can give an early result, but they do not help to list all of a wider one.
  if (!query.width || (!query.symmetry && !options.all)) {
    const auto symmetries =
        query.symmetry ? std::vector{last} : ship_symmetries_to_try(options.rule);
    for (int columns = 1; columns <= std::min(widest, most_columns); ++columns) {
      for (const ShipSymmetry symmetry : symmetries) {
        const int width = width_for_columns(columns, symmetry);
        if (width < widest || (width == widest && symmetry != last))
          queries.push_back({query.distance, query.period, width, symmetry});
      }
    }
  }
  queries.push_back({query.distance, query.period, widest, last});
  return queries;
}

}  // namespace

std::string_view to_string(ShipSymmetry symmetry) {
  return ship_symmetry_names.at(static_cast<std::size_t>(symmetry));
}

ShipSymmetry ship_symmetry_named(std::string_view name) {
  return static_cast<ShipSymmetry>(
      choose(name, ship_symmetry_names, quote(name) + " is not a spaceship's symmetry; use"));
}

SpaceshipQuery SpaceshipQuery::at_speed(std::string_view speed) {
  std::string_view text = trim(speed);
  const std::string_view digits = consume_digits(text);
  const auto distance = parse_number<int>(digits.empty() ? "1" : digits);
  const bool has_c = consume(text, "c");
  const auto period = parse_number<int>(consume(text, "/") ? consume_digits(text) : "1");
  const std::string direction = to_lower(trim(text));
  if (direction.starts_with('(') || direction == "d" || direction == "diagonal") {
    throw Error(
        "this search is for orthogonal speeds, such as 2c/5; for other directions use a box, as in "
        "'search oscillator --period 4 --move 1,1 --box 5x5'");
  }
  if (!has_c || distance.value_or(0) < 1 || period.value_or(0) < 1 ||
      !std::string_view{"orthogonal"}.starts_with(direction))
    throw Error(quote(speed) + " is not a speed such as c/4 or 2c/5");
  return {.distance = *distance, .period = *period};
}

SearchPlan plan_search(const SpaceshipQuery& query, const SearchOptions& options) {
  require_two_states(options.rule, "a search");
  if (query.width && !query.symmetry) check_ship_width(query, options);
  const auto accepts = [query](const Orbit& orbit) {
    const auto [dx, dy] = orbit.shift;
    return orbit.period() == query.period && dx * dy == 0 && std::abs(dx + dy) == query.distance;
  };
  SearchPlan plan{fmt::format("spaceship {}c/{} width {} symmetry {}", query.distance, query.period,
                              query.width ? std::to_string(*query.width) : "any",
                              query.symmetry ? to_string(*query.symmetry) : "any"),
                  {query.period, accepts},
                  {}};
  for (const SpaceshipQuery& stage : widening_queries(query, options))
    plan.stages.emplace_back([stage](const auto& given) { return spaceship_space(stage, given); });
  return plan;
}

SearchPlan plan_search(const OscillatorQuery& query, const SearchOptions& options) {
  require_two_states(options.rule, "a search");
  const auto accepts = [query](const Orbit& orbit) {
    return orbit.period() == query.period && orbit.shift == query.move;
  };
  SearchPlan plan{
      fmt::format("oscillator p{} {}x{} move {},{} {}", query.period, query.width, query.height,
                  query.move.x, query.move.y, to_lower(printable(query.symmetry))),
      {query.period, accepts},
      {}};
  for (const OscillatorQuery& stage : growing_boxes(query, options))
    plan.stages.emplace_back([stage](const auto& given) { return oscillator_space(stage, given); });
  return plan;
}

SearchPlan plan_search(std::int64_t cells, const SearchOptions& options) {
  require_two_states(options.rule, "a search");
  const auto accepts = [cells](const Orbit& orbit) {
    return !orbit.moves() && std::ssize(orbit.phases.front()) == cells;
  };
  return {fmt::format("still life of {} cells", cells),
          {1, accepts, cells},
          {[cells](const auto& given) { return still_life_space(cells, given); }}};
}

}  // namespace lifelab
