#include <bitset>
#include <map>

#include "analysis/objects/naming.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using Occurrences = std::multiset<CellSet>;

World from_corner(const World& world) {
  return world.moved(-world.bounds()->x, -world.bounds()->y);
}

World posed(const World& world, bool flipped, int rotation) {
  return from_corner((flipped ? world.flipped(Axis::x) : world).rotated(rotation));
}

World after_one(const World& world) { return run(world, 1, {.engine = Engine::reference}); }

bool touch(const World& part, const World& rest) {
  for (const Cell& cell : part) {
    for (const Cell& neighbor : neighbors(cell, part.grid())) {
      if (rest.contains(neighbor)) return true;
    }
  }
  return !(part & rest).empty();
}

/// Tries every form at every live cell, and takes the manual's words on isolation literally.
Occurrences by_brute_force(const World& needle, int period, const World& world) {
  std::set<CellSet> forms;
  for (int i = 0; i < 8 * period; ++i)
    forms.insert(
        set_of(posed(run(needle.with_rule(world.rule()), i / 8), i % 2 == 1, i % 8 / 2 * 90)));
  const CellSet live = set_of(world);
  const World next = after_one(world);
  const auto wrap = [](std::int64_t at, std::int64_t side) {
    return side == 0 ? at : (at + side + side / 2) % side - side / 2;
  };
  Occurrences found;
  for (const CellSet& form : forms) {
    for (const Cell& first : live) {
      std::vector<Cell> cells;
      for (const Cell& cell : form) {
        cells.push_back({wrap(first.x + cell.x - form.begin()->x, world.grid().width()),
                         wrap(first.y + cell.y - form.begin()->y, world.grid().height())});
        if (!live.contains(cells.back())) break;
      }
      if (!live.contains(cells.back())) continue;
      const World part = world.with_cells_of(World{cells});
      if (touch(part, world - part)) continue;
      const World next_part = after_one(part);
      const World next_rest = after_one(world - part);
      if (!touch(next_part, next_rest) && (next_part | next_rest) == next)
        found.insert(set_of(part));
    }
  }
  return found;
}

Occurrences cells_of_all(const std::vector<Match>& matches) {
  Occurrences all;
  for (const Match& match : matches) all.insert(set_of(match.cells));
  return all;
}

std::map<std::string, std::uint64_t> counts_of(const std::vector<PlacedObject>& found) {
  std::map<std::string, std::uint64_t> counts;
  for (const PlacedObject& object : found) ++counts[object.apgcode];
  return counts;
}

/// 4^`levels` copies of a pattern, 64 cells apart.
World tiled(World world, int levels) {
  for (int level = 6; level < 6 + levels; ++level) {
    world |= world.moved(BigInt{1} << level, 0);
    world |= world.moved(0, BigInt{1} << level);
  }
  return world;
}

TEST(Find, AgreesWithBruteForce) {
  const std::vector<std::pair<World, int>> needles{
      {builtin("block"), 1},    {builtin("eater"), 1},
      {builtin("blinker"), 2},  {builtin("beacon"), 2},
      {builtin("glider"), 4},   {builtin("lwss"), 4},
      {from_text("3o$bo!"), 1}, {from_text("2o68b2o$2o68b2o!"), 1}};
  std::size_t total = 0;
  for_all(36, [&](Dice& dice) {
    const auto& [needle, period] = needles[dice.bits() % needles.size()];
    const Grid grid = dice.pick({Grid::plane(), Grid::torus(80, 77), Grid::torus(0, 75)});
    World world = World{}.with_rule(Rule{dice.pick({"B3/S23", "B38/S238"})}).on(grid);
    const auto scatter = [&](const World& pattern) {
      world |= pattern.with_rule(world.rule())
                   .moved(-36, -36)
                   .on(grid)
                   .moved(dice.between(0, 80), dice.between(0, 80));
    };
    for (int i = 0; i < 25; ++i) {
      scatter(posed(run(needle, dice.between(0, period - 1)), dice.one_in(2),
                    90 * static_cast<int>(dice.between(0, 3))));
      scatter(from_corner(random_world(3, 3, 0.4, dice.bits()).with_cell({1, 1})));
    }
    const auto matches = find(needle, world);
    ASSERT_EQ(cells_of_all(matches), by_brute_force(needle, period, world));
    for (const Match& match : matches) {
      const World shape = posed(run(needle, match.phase), match.flipped, match.rotation);
      EXPECT_EQ(shape.bounds(), (Window{0, 0, match.width, match.height}));
      EXPECT_EQ(set_of(shape.moved(-36, -36).on(grid).moved(match.x + 36, match.y + 36)),
                set_of(match.cells));
    }
    total += matches.size();
  });
  EXPECT_GT(total, 200);
}

TEST(Find, TakesWhatIsNearForIsolatedOnlyIfItHasNoEffect) {
  const auto count = [](const char* needle, const World& world) {
    return find(builtin(needle), world).size();
  };
  EXPECT_EQ(count("block", from_text("2ob2o$2ob2o!")), 2);
  EXPECT_EQ(count("block", from_text("xs10_32qr")), 0);  // it holds up a table
  for (int time = 0; time < 3; ++time) {
    EXPECT_EQ(count("blinker", run(from_text("3o$bo!"), 20 + time)), 4);
    EXPECT_EQ(count("blinker", run(builtin("pulsar"), time)), 0);
    EXPECT_EQ(count("block", run(builtin("beacon"), time)), 0);
  }
}

TEST(Find, KnowsAGunInEachPhase) {
  const World gun = builtin("gosper-gun");
  for (int time = 90; time < 120; ++time) {
    const auto matches = find(gun, run(gun, time).rotated().cropped({-100, -100, 300, 300}));
    ASSERT_EQ(matches.size(), 1) << time;
    EXPECT_EQ(matches[0].phase, time % 30);
    EXPECT_EQ(matches[0].rotation, 90);
  }
}

TEST(Find, CountsWhatItCannotListAndReachesAnyPlace) {
  const BigInt far = BigInt{1} << 200;
  const World world = tiled(builtin("eater").moved(62, 62), 40).moved(far, -far);
  EXPECT_THAT(error_of([&] { find(builtin("eater"), world); }),
              HasSubstr("there are " + (BigInt{1} << 80).to_string() + " matches"));
  const auto some = find(builtin("eater"), world, 3);
  ASSERT_EQ(some.size(), 3);
  EXPECT_EQ(some[0].cells, builtin("eater").moved(far + 62, 62 - far));
  EXPECT_THAT(find(builtin("block"), world), IsEmpty());
  EXPECT_THROW(find(builtin("eater"), world, 100'000, {.memory = 1 << 20}), MemoryError);
  const World vast = builtin("block") | builtin("block").moved(BigInt{1} << 4000, 0);
  EXPECT_EQ(find(builtin("block"), vast).at(1).x, BigInt{1} << 4000);
}

TEST(Find, SearchesEqualSquaresOnceHoweverTheWorldWasMade) {
  std::vector<Cell> cells;
  for (int i = 0; i < 1024 * 1024 / 4; ++i)
    cells.push_back({i % 512 / 2 * 4 + i % 2, i / 1024 * 4 + i / 512 % 2});
  int leaves_searched = 0;  // of 256
  const auto count = [&](const Progress& progress) {
    leaves_searched += progress.done > 0 ? 1 : 0;
  };
  EXPECT_EQ(find(builtin("block"), World{cells}, 1, {}, {.on_progress = count}).size(), 1);
  EXPECT_LE(leaves_searched, 9);  // the corners, the sides and the middle
}

TEST(Find, KnowsAllThePhasesOfALargeNeedle) {
  const World needle = tiled(builtin("pentadecathlon"), 5);
  EXPECT_EQ(find(needle, run(needle, 7)).at(0).phase, 7);
}

TEST(Find, KeepsToTheRuleAndTheGrid) {
  const World ship = from_text("x = 2, y = 2, rule = /2/3\n2A$2B!");
  const World same_places = from_text("x = 2, y = 2, rule = /2/3\nAB$BA!");
  const World world =
      ship.rotated().moved(63, 63) | same_places | ship.moved(20, 0) | ship.moved(23, 0);
  EXPECT_EQ(cells_of_all(find(ship, world)), Occurrences{set_of(ship.moved(63, 63))});

  const World marked = run(builtin("glider").with_rule(Rule{"LifeHistory"}), 9);
  EXPECT_EQ(find(builtin("glider"), marked).at(0).cells.rule(), marked.rule());

  // Under this rule a cell lives on beside another, but not above it.
  std::bitset<512> table;
  for (unsigned block = 0; block < 512; ++block)
    table[block] = (block & 0b010'000) != 0 && (block & 0b101'000) != 0;
  const World dominoes = from_text("2o6bo$8bo!").with_rule(Rule::from_table(table));
  EXPECT_EQ(find(from_text("2o!"), dominoes).size(), 1);

  // With a range of 2 a lone cell lives on, and touches those up to 2 cells away.
  const World dots = from_text("obo2bo!").with_rule(Rule{"R2,C0,M0,S0..0,B9..9,NM"});
  EXPECT_EQ(cells_of_all(find(World{{0, 0}}, dots)), (Occurrences{CellSet{{5, 0}}}));
  EXPECT_EQ(objects(dots).back().apgcode, "xs1_1");

  const World blocks =
      World{{-5, -5}, {-4, -5}, {-5, -4}, {-4, -4}, {0, 0}, {1, 0}, {0, 1}, {1, 1}, {4, 4}};
  EXPECT_EQ(find(builtin("block"), blocks.on(Grid::box(10, 10))).size(), 2);
  EXPECT_EQ(find(builtin("block"), blocks.on(Grid::torus(10, 10))).size(), 1);
  EXPECT_EQ(find(builtin("block"), blocks.on(Grid{"K10*,10"})).size(), 1);
}

TEST(Find, SaysWhyItGivesNothing) {
  EXPECT_THAT(error_of([] { find({}, builtin("zoo")); }), HasSubstr("empty"));
  EXPECT_THAT(error_of([] { find({{0, 0}, {5000, 0}}, builtin("zoo")); }), HasSubstr("4096"));
  EXPECT_THAT(find(builtin("block"), {}), IsEmpty());
  const std::stop_source source;
  const ProgressHandler stop_in_the_world = [&](const Progress& progress) {
    if (progress.done > 0) std::stop_source{source}.request_stop();
  };
  const World soup = random_world(200, 200, 0.2, 1);
  EXPECT_THAT(error_of([&] {
                find(builtin("block"), soup, {}, {}, {source.get_token(), stop_in_the_world});
              }),
              HasSubstr("stopped"));
  EXPECT_THAT(error_of([&] { objects(soup, {}, {source.get_token()}); }), HasSubstr("stopped"));
}

TEST(Objects, OfAshAreThoseOfItsCensus) {
  for_all(24, [](Dice& dice) {
    const Grid grid = dice.pick({Grid::plane(), Grid::plane(), Grid::torus(40, 37)});
    const World start = random_world(16, 16, 0.5, dice.bits()).on(grid);
    const Outcome outcome = run_until_stable(start, 20'000);
    if (!outcome.period) return;
    std::map<std::string, std::uint64_t> expected;
    for (const ObjectCount& object : census(start).objects) expected[object.apgcode] = object.count;
    EXPECT_EQ(counts_of(objects(outcome.world)), expected);
  });
}

TEST(Objects, ShareOutTheCellsOfAnyWorld) {
  for_all(24, [](Dice& dice) {
    const Grid grid = dice.one_in(2) ? Grid::plane() : dice.grid(40);
    const World world = run(dice.patches(grid, 12), dice.between(0, 60));
    World rest = world;
    for (const PlacedObject& object : objects(world)) {
      ASSERT_TRUE((object.cells - rest).empty());
      rest -= object.cells;
      if (object.period && grid == Grid::plane()) {
        EXPECT_EQ(apgcode(object.cells), object.apgcode);
        EXPECT_EQ(object.cells.bounds(), (Window{object.x, object.y, object.width, object.height}));
      }
    }
    EXPECT_TRUE(rest.empty());
  });
}

TEST(Objects, AreWholeAndCountTheirPhases) {
  for (const char* name : {"glider", "lwss", "pulsar", "pentadecathlon", "queen-bee-shuttle"}) {
    const World start = from_text(apgcode(builtin(name)));
    const std::int64_t period = *identify(start).period;
    for (int time = 0; time < period; ++time) {
      const auto found = objects(run(start, time));
      ASSERT_EQ(found.size(), 1) << name << time;
      EXPECT_EQ(found[0].period, period);
      EXPECT_EQ(found[0].phase, time) << name;
    }
  }
}

TEST(Objects, IncludeTheSparksThatAShipLeavesBehind) {
  const std::string code = apgcode(builtin("ecologist"));
  for (int time = 0; time < 20; ++time) {
    const World ship = run(from_text(code), time);
    const std::map<std::string, std::uint64_t> expected{{code, 1}, {"xs4_33", 1}};
    EXPECT_EQ(counts_of(objects(ship | builtin("block").moved(200, 200))), expected) << time;
    const auto on_torus = census(ship.on(Grid::torus(80, 80))).objects;
    ASSERT_EQ(on_torus.size(), 1) << time;
    EXPECT_EQ(on_torus[0].apgcode, code);
  }
}

TEST(Objects, IncludeTheShipsThatAnOscillatorReflects) {
  // A glider between two pentadecathlons.
  const World relay =
      from_text("42bo4bo$31b2o7b2ob4ob2o$32b2o8bo4bo$31bo16$2bo4bo$2ob4ob2o$2bo4bo!");
  ASSERT_EQ(identify(relay).period, 180);
  for (int time = 0; time < 180; time += 7) {
    const auto found = objects(run(relay, time));
    ASSERT_EQ(found.size(), 1) << time;
    EXPECT_EQ(found[0].period, 180);
  }
}

TEST(Objects, HaveLongPeriodsWhateverElseIsInTheWorld) {
  const World shuttle = builtin("queen-bee-shuttle").moved(-3000, 0);
  const World dust = tiled(World{{0, 0}}, 7);
  EXPECT_EQ(counts_of(objects(dust | shuttle))[apgcode(shuttle)], 1);
}

TEST(Objects, OfALargeOscillatingWorldAreAllCounted) {
  World shuttles = builtin("queen-bee-shuttle");
  for (int step = 64; step < 1 << 13; step *= 2) {
    shuttles |= shuttles.moved(step, 0);
    if (step < 1 << 12) shuttles |= shuttles.moved(0, step);
  }
  const auto found = census(shuttles).objects;
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].apgcode, apgcode(builtin("queen-bee-shuttle")));
  EXPECT_EQ(found[0].count, 1 << 13);
}

TEST(Objects, LieAnywhereAndBesideWhatIsNone) {
  const BigInt far = BigInt{1} << 100;
  const auto found = objects(builtin("r-pentomino") | builtin("block").moved(9, 0) |
                             builtin("glider").moved(-far, far));
  ASSERT_EQ(found.size(), 3);
  EXPECT_EQ(found[0].name, "R-pentomino");
  EXPECT_EQ(found[0].period, std::nullopt);
  EXPECT_EQ(found[1].apgcode, "xs4_33");
  EXPECT_TRUE(found[2].x == -far && found[2].y == far && found[2].dx == 1 && found[2].dy == 1);

  const auto across = objects(builtin("pulsar").on(Grid::torus(30, 30)).moved(10, 10));
  ASSERT_EQ(across.size(), 1);
  EXPECT_TRUE(across[0].name == "pulsar" && across[0].x == 10 && across[0].width == 13);
  EXPECT_THAT(error_of([] { objects(tiled(builtin("block"), 20)); }), HasSubstr("at most"));
}

}  // namespace
}  // namespace lifelab::test
