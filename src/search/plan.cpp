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

/// Whether each rotation or reflection that maps `whole` onto itself does the same for its `part`.
bool shares_symmetries(const Cells& part, const Cells& whole, const Namer& namer) {
  return std::ranges::all_of(namer.orientations(), [&](const Orientation& orientation) {
    const auto turned = [&](const Cell& cell) { return orientation.of(cell); };
    const Cell back = whole.front() - turned(std::ranges::min(whole, {}, turned));
    const auto is_kept = [&](const Cells& cells) {
      return std::ranges::all_of(
          cells, [&](const Cell& cell) { return state_at(cells, turned(cell) + back) != 0; });
    };
    return !is_kept(whole) || is_kept(part);
  });
}

/// The objects in a find that are results on their own, or else the whole find. That leaves out a
/// still life beside an oscillator, but keeps an asymmetric object beside its mirror image.
std::vector<Orbit> wanted_objects(const Orbit& find, const Namer& namer, const auto& accepts,
                                  bool is_symmetric) {
  std::vector<Orbit> objects = namer.split(find);
  if (objects.size() == 1) return objects;
  std::erase_if(objects, [&](const Orbit& object) {
    return !accepts(object) ||
           (is_symmetric && !shares_symmetries(object.phases.front(), find.phases.front(), namer));
  });
  if (objects.empty()) objects.push_back(find);
  return objects;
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
  if (!query.width || !query.symmetry) {
    const auto symmetries =
        query.symmetry ? std::vector{last} : ship_symmetries_to_try(options.rule);
    for (int columns = 1; columns <= std::min(widest, most_columns); ++columns) {
      for (const ShipSymmetry symmetry : symmetries) {
        const int width = ship_width(columns, symmetry);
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
  const bool is_symmetric = query.symmetry.value_or(ShipSymmetry::none) != ShipSymmetry::none;
  const auto separate = [=](const Orbit& find, const Namer& namer) {
    return wanted_objects(find, namer, accepts, is_symmetric);
  };
  SearchPlan plan{fmt::format("spaceship {}c/{} width {} symmetry {}", query.distance, query.period,
                              query.width ? std::to_string(*query.width) : "any",
                              query.symmetry ? to_string(*query.symmetry) : "any"),
                  {.period = query.period, .accepts = accepts, .separate = separate},
                  {}};
  for (const SpaceshipQuery& stage : widening_queries(query, options))
    plan.stages.emplace_back([stage](const auto& given) { return spaceship_space(stage, given); });
  return plan;
}

SearchPlan plan_search(const OscillatorQuery& query, const SearchOptions& options) {
  const auto accepts = [query](const Orbit& orbit) {
    return orbit.period() == query.period && orbit.shift == query.move;
  };
  const bool is_symmetric = to_lower(query.symmetry) != "c1";
  const auto separate = [=, wants_all = options.all](const Orbit& find, const Namer& namer) {
    return wants_all ? std::vector{find} : wanted_objects(find, namer, accepts, is_symmetric);
  };
  SearchPlan plan{
      fmt::format("oscillator p{} {}x{} move {},{} {}", query.period, query.width, query.height,
                  query.move.x, query.move.y, to_lower(printable(query.symmetry))),
      {.period = query.period, .accepts = accepts, .separate = separate},
      {}};
  for (const OscillatorQuery& stage : growing_boxes(query, options))
    plan.stages.emplace_back([stage](const auto& given) { return oscillator_space(stage, given); });
  return plan;
}

SearchPlan plan_search(std::int64_t cells, const SearchOptions& /*options*/) {
  const auto accepts = [cells](const Orbit& orbit) {
    return !orbit.moves() && std::ssize(orbit.phases.front()) == cells;
  };
  return {fmt::format("still life of {} cells", cells),
          {1, accepts, cells},
          {[cells](const auto& given) { return still_life_space(cells, given); }}};
}

}  // namespace lifelab
