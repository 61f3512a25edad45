#include <algorithm>
#include <bitset>
#include <map>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "search/ships/seen_states.hpp"
#include "search/space.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

/// A pattern's first return, as a ship that the search could give.
struct Flight {
  int period = 0;
  Cell move{};
  int width = 0;
  /// Of the phases in even generations, or of all if the background does not blink.
  std::int64_t population = 0;
};

/// Steps a small pattern cell by cell. The period is 0 if it does not return within `generations`.
Flight flight_of(const Cells& start, const Stepper& stepper, int generations) {
  Flight flight{.population = std::ssize(start)};
  Cells cells = start;
  Box all = box_of(start);
  for (int t = 1; t <= generations; ++t) {
    cells = stepper.next(cells, t % 2 == 0);
    if (cells.empty()) break;
    const Box box = box_of(cells);
    all = {{std::min(all.first.x, box.first.x), std::min(all.first.y, box.first.y)},
           {std::max(all.last.x, box.last.x), std::max(all.last.y, box.last.y)}};
    if (t % 2 != 0 && stepper.blinks()) continue;
    flight.population = std::min<std::int64_t>(flight.population, std::ssize(cells));
    flight.move = cells[0] - start[0];
    if (cells != moved(start, flight.move)) continue;
    flight.period = t;
    flight.width = static_cast<int>(
        1 + (flight.move.x == 0 ? all.last.x - all.first.x : all.last.y - all.first.y));
    break;
  }
  return flight;
}

/// All that a space reports until it is exhausted, or its first finds unless it is for `smallest`.
std::vector<Cells> ships_in(const SpaceshipQuery& query, const Rule& rule, std::int64_t budget,
                            std::optional<std::int64_t> most_cells = {}) {
  const auto space =
      spaceship_space(query, {.rule = rule, .smallest = most_cells.has_value(), .memory = 1 << 26});
  const auto explorer = space->explorer();
  std::vector<Cells> ships;
  std::vector<Task> tasks{{}};
  for (std::size_t i = 0; i < tasks.size() && (most_cells || ships.empty()); ++i) {
    Exploration exploration{.budget = budget};
    if (most_cells) exploration.population_bound = *most_cells + 1;
    explorer->explore(tasks[i], exploration);
    tasks.insert(tasks.end(), exploration.rest.begin(), exploration.rest.end());
    ships.insert(ships.end(), exploration.found.begin(), exploration.found.end());
  }
  return ships;
}

/// A rule with few births and survivals, so that small ships are common. It has the symmetries of
/// a square, of a left-right mirror, or none. One in four has B0.
Rule rule_with_ships(Dice& dice, int symmetries) {
  RuleTable table;
  constexpr Orientation mirror{{-1, 0}, {0, 1}};
  constexpr Orientation turn{{0, 1}, {-1, 0}};
  const bool blinks = dice.one_in(4);
  for (unsigned block = 0; block < 512; ++block) {
    const bool is_live = std::popcount(block) > 1 && std::popcount(block) < 8 && dice.one_in(3);
    for (unsigned i = 0, image = block; std::cmp_less(i, symmetries); ++i) {
      table[image] = is_live != (blinks && std::popcount(block) < 3);
      image = i % 2 == 0 ? mirror.of_block(image) : turn.of_block(mirror.of_block(image));
    }
  }
  return Rule::from_table(table);
}

/// The patterns in a box of 3×3 cells, or their union with a mirror image on the left.
Cells small_pattern(unsigned bits, ShipSymmetry symmetry) {
  Cells cells;
  for (int i = 0; i < 9; ++i) {
    if ((bits >> i & 1) == 0) continue;
    const int x = i % 3 + (symmetry == ShipSymmetry::gutter ? 1 : 0);
    const int image = symmetry == ShipSymmetry::even ? -1 - x : -x;
    cells.push_back({{x, i / 3}});
    if (symmetry != ShipSymmetry::none && image != x) cells.push_back({{image, i / 3}});
  }
  return in_order(std::move(cells));
}

bool keeps_its_gutter(Cells cells, const Stepper& stepper, int period) {
  for (int t = 0; t < period; ++t) {
    cells = stepper.next(cells, t % 2 != 0);
    if (std::ranges::count(cells, 0, &Cell::x) != 0) return false;
  }
  return true;
}

/// The search must give a ship as small as `known`, and only ships of its speed and width.
void expect_to_match(const Flight& known, const Stepper& stepper, ShipSymmetry symmetry,
                     std::int64_t budget) {
  const SpaceshipQuery query{static_cast<int>(std::abs(known.move.x + known.move.y)), known.period,
                             known.width, symmetry};
  SCOPED_TRACE(fmt::format("{}: {}c/{}, width {}, symmetry {}", stepper.rule().to_string(),
                           query.distance, query.period, known.width, static_cast<int>(symmetry)));
  std::vector<Cells> ships = ships_in(query, stepper.rule(), budget);
  ASSERT_FALSE(ships.empty());
  std::ranges::copy(ships_in(query, stepper.rule(), budget, known.population),
                    std::back_inserter(ships));
  bool is_matched = false;
  for (const Cells& ship : ships) {
    const Flight flight = flight_of(ship, stepper, query.period);
    ASSERT_EQ(flight.period, query.period);
    ASSERT_EQ(flight.move.x * flight.move.y, 0);
    ASSERT_EQ(std::abs(flight.move.x + flight.move.y), query.distance);
    ASSERT_LE(flight.width, known.width);
    is_matched = is_matched || flight.population <= known.population;
  }
  EXPECT_TRUE(is_matched);
}

TEST(SpaceshipSearch, FindsWhatBruteForceFindsUnderRandomRules) {
  std::set<std::pair<std::int64_t, int>> speeds;
  for_all(150, [&](Dice& dice) {
    const int symmetries = dice.pick({1, 2, 8});
    const Stepper stepper{rule_with_ships(dice, symmetries)};
    const auto symmetry =
        symmetries == 1 ? ShipSymmetry::none : static_cast<ShipSymmetry>(dice.between(0, 3));
    std::map<std::pair<std::int64_t, int>, Flight> smallest;
    for (unsigned bits = 1; bits < 512; ++bits) {
      const Cells cells = small_pattern(bits, symmetry);
      const Flight flight = flight_of(cells, stepper, 6);
      if (flight.period == 0 || (flight.move.x == 0) == (flight.move.y == 0)) continue;
      if (flight.width > (symmetry == ShipSymmetry::none ? 4 : 7)) continue;
      if (symmetry == ShipSymmetry::gutter && !keeps_its_gutter(cells, stepper, flight.period))
        continue;
      const auto speed = std::pair{std::abs(flight.move.x + flight.move.y), flight.period};
      Flight& best = smallest.try_emplace(speed, flight).first->second;
      if (flight.population < best.population) best = flight;
    }
    for (const auto& [speed, flight] : smallest) {
      speeds.insert(speed);
      expect_to_match(flight, stepper, symmetry, dice.pick({1, 30, 100'000}));
    }
  });
  EXPECT_THAT(speeds, testing::IsSupersetOf(std::vector<std::pair<std::int64_t, int>>{
                          {1, 1}, {2, 2}, {1, 2}, {1, 3}, {1, 4}, {2, 4}}));
}

TEST(SpaceshipSearch, KnowsTheNarrowestShipsOfLife) {
  const auto exists = [](const SpaceshipQuery& query) {
    return !ships_in(query, {}, 1000).empty();
  };
  EXPECT_FALSE(exists({2, 4, 4, ShipSymmetry::none}));
  EXPECT_TRUE(exists({2, 4, 5, ShipSymmetry::none}));
  EXPECT_FALSE(exists({1, 3, 10, ShipSymmetry::even}));
  EXPECT_TRUE(exists({1, 3, 12, ShipSymmetry::even}));
  // Rows of more than six columns take several words.
  EXPECT_FALSE(exists({1, 2, 17, ShipSymmetry::odd}));
  EXPECT_TRUE(exists({2, 4, 17, ShipSymmetry::gutter}));
}

TEST(SpaceshipSearch, EndsNoShipAtLightSpeedWhileItsLastRowStillCausesBirths) {
  const Stepper stepper{Rule{
      "MAPARhtAEL+AAAoEUmqiLAVICBwpBoqAFKBpqHqNwbpCIJgwEkHA6LwIBJB6IAJIYBotBT4QKHpN5BepKBSpFoaIA"}};
  const auto ships = ships_in({4, 4, 6, ShipSymmetry::even}, stepper.rule(), 1000, 16);
  ASSERT_FALSE(ships.empty());
  for (const Cells& ship : ships) EXPECT_EQ(flight_of(ship, stepper, 4).period, 4);
}

TEST(SpaceshipSearch, SplitsAlikeInAnyMemory) {
  const auto split = [](std::uint64_t memory, bool is_splitting) {
    const auto space = spaceship_space({1, 2, 11, ShipSymmetry::odd},
                                       {.rule = Rule{"B3678/S34678"}, .memory = memory});
    const auto explorer = space->explorer();
    std::vector<Task> tasks{{}};
    for (std::size_t i = 0; i < tasks.size() && i < 5000; ++i) {
      Exploration exploration{.budget = 1, .is_splitting = is_splitting};
      explorer->explore(tasks[i], exploration);
      tasks.insert(tasks.end(), exploration.rest.begin(), exploration.rest.end());
    }
    return tasks;
  };
  EXPECT_TRUE(split(1 << 16, true) == split(1 << 26, true));
  EXPECT_FALSE(split(1 << 16, false) == split(1 << 26, false));
}

TEST(SpaceshipSearch, ForgetsStatesButNeverInventsThem) {
  for (const std::uint64_t bytes : {0, 1 << 24}) {
    SeenStates seen{2, bytes};
    int remembered = 0;
    for (std::uint16_t i = 1; i <= 5000; ++i)
      ASSERT_TRUE(seen.insert(std::array<std::uint16_t, 2>{i, 7}));
    for (std::uint16_t i = 1; i <= 5000; ++i)
      remembered += seen.insert(std::array<std::uint16_t, 2>{i, 7}) ? 0 : 1;
    EXPECT_EQ(remembered > 4900, bytes != 0);
  }
}

}  // namespace
}  // namespace lifelab::test
