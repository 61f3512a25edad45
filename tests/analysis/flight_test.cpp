// Ships that fly for long: the search leaps over the wait, and finds what stepping would.
#include <fmt/core.h>

#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

const BigInt no_limit = BigInt{1} << 300;

World stepped(const World& world, const BigInt& generations) {
  return run(world, generations, {.engine = Engine::tiles, .threads = 1});
}

/// A ship as it was a given number of periods ago.
World flown_back(const World& ship, const BigInt& periods) {
  const Identity identity = identify(ship);
  return ship.moved(-periods * identity.dx, -periods * identity.dy);
}

std::string objects_in(const Identity& identity) {
  std::string text;
  for (const ObjectCount& object : identity.objects)
    text += fmt::format("{} {}\n", object.count, object.apgcode);
  return text;
}

/// Holds two objects that start far apart to the same two from nearby, where nothing leaps.
void expect_same_fate(const World& a, const World& b, const BigInt& rounds) {
  const auto apart = [&](const BigInt& generations) {
    return flown_back(a, generations / *identify(a).period) |
           flown_back(b, generations / *identify(b).period);
  };
  const BigInt round = *identify(a).period * *identify(b).period * 2;
  const World near = apart(20 * round);
  const World far = apart((20 + rounds) * round);
  const Identity expected = identify(near, 5000);
  if (expected.kind != Identity::Kind::settles) return;
  const Identity found = identify(far, no_limit);
  ASSERT_EQ(found.kind, expected.kind) << near;
  EXPECT_EQ(found.lifespan, expected.lifespan == 0 ? 0 : *expected.lifespan + rounds * round)
      << near;
  EXPECT_EQ(found.period, expected.period) << near;
  EXPECT_EQ(objects_in(found), objects_in(expected)) << near;
}

BigInt any_wait(Dice& dice) {
  return (BigInt{1} << dice.pick({13, 29, 39, 45, 60, 70, 130})) + dice.between(0, 1000);
}

TEST(Flight, GlidersMeetHeadOnFromAnyDistance) {
  const World glider = builtin("glider");
  for_all(14, [&](Dice& dice) {
    const World other = run(glider, dice.between(0, 3)).rotated(180);
    expect_same_fate(glider, other.moved(dice.between(-9, 9), 0), any_wait(dice));
  });
}

TEST(Flight, ShipsHitOrMissWhatIsFarAhead) {
  for_all(30, [](Dice& dice) {
    const World ship = builtin(dice.pick({"glider", "lwss", "hwss"}));
    const World target =
        builtin(dice.pick({"block", "blinker", "pulsar", "pentadecathlon", "loafer"}));
    expect_same_fate(ship, target.moved(dice.between(-9, 9), dice.between(-9, 9)), any_wait(dice));
  });
}

TEST(Flight, ShipsOfOtherRulesToo) {
  for_all(8, [](Dice& dice) {
    // The last is Life with live and dead swapped, under a live background.
    const Rule rule{dice.pick({"B36/S23", "B38/S238", "B3/S2-i34q", "B0123478/S01234678"})};
    const World glider = builtin("glider").with_rule(rule);
    expect_same_fate(glider, glider.rotated(180).moved(dice.between(-5, 5), 0), any_wait(dice));
  });
}

/// A block that a glider at the origin hits, leaving no cell of either.
World block_that_vanishes() {
  for (int x = 0;; ++x) {
    World block = builtin("block").moved(x, 7);
    if (run(builtin("glider") | block, 100).empty()) return block;
  }
}

TEST(Flight, MeetingsFollowEachOther) {
  const World block = block_that_vanishes();
  const BigInt lifespan = run_until_stable(builtin("glider") | block).world.generation();
  World world;
  BigInt wait = 3000;
  for (int pair = 0; pair < 12; ++pair) {
    wait = pair % 3 == 2 ? wait + 10 : wait * 777;
    world |= (flown_back(builtin("glider"), wait) | block).moved(100 * pair, 0);
  }
  const Outcome outcome = run_until_stable(world, no_limit);
  EXPECT_EQ(outcome.world.generation(), 4 * wait + lifespan);
  EXPECT_TRUE(outcome.world.empty());
}

TEST(Flight, AshIsCountedHoweverFarApartItLies) {
  const World far = builtin("block") | builtin("block").moved(0, BigInt{1} << 80);
  EXPECT_EQ(objects_in(identify(far)), "2 xs4_33\n");
}

TEST(Flight, TheLimitEndsAFlight) {
  for_all(12, [](Dice& dice) {
    const Grid grid{dice.pick({"plane", "P90000,90000", "T90001,90000", "K90000*,90000", "S90000",
                               "T0,90000", "P0,90000"})};
    const World start = (builtin("glider") | builtin("pulsar").moved(9000, 9000)).on(grid);
    const World world =
        dice.one_in(3) && grid != Grid::plane() ? builtin("glider").on(grid) : start;
    const BigInt limit = dice.between(17'000, 35'000);
    const Outcome outcome = run_until_stable(world, limit);
    EXPECT_EQ(outcome.period, std::nullopt) << world;
    EXPECT_EQ(outcome.world.generation(), limit);
    EXPECT_EQ(outcome.world, stepped(world, limit));
  });
}

/// Holds the outcome to the definition, by stepping.
void expect_first_cycle(const World& world) {
  const Outcome outcome = run_until_stable(world, no_limit);
  ASSERT_TRUE(outcome.period) << world;
  const std::int64_t period = outcome.period->to_int64();
  const BigInt first = outcome.world.generation();
  const World before = stepped(world, std::max<BigInt>(first - 1, 0));
  ASSERT_EQ(outcome.world, stepped(before, first - before.generation()));
  EXPECT_EQ(stepped(before, period) == before, first == 0) << world;
  EXPECT_EQ(stepped(outcome.world, period), outcome.world);
  for (std::int64_t prime = 2, rest = period; rest > 1; ++prime) {
    if (rest % prime != 0) continue;
    while (rest % prime == 0) rest /= prime;
    EXPECT_NE(stepped(outcome.world, period / prime), outcome.world) << prime;
  }
}

TEST(Flight, OnLargeGridsTheCycleIsThatOfStepping) {
  for_all(8, [](Dice& dice) {
    const Grid grid{dice.pick({"P9001,9100", "T9000,9000", "K9000,9000*", "S9000"})};
    const World ship = builtin(dice.pick({"glider", "lwss"})).moved(dice.between(-3, 3), 0);
    const World other = builtin("blinker").moved(dice.pick({4300, -4300}), dice.pick({4300, 1}));
    expect_first_cycle((ship | other).on(grid));
  });
}

TEST(Flight, EvenlySpacedShipsComeBackSooner) {
  for_all(12, [](Dice& dice) {
    const std::int64_t copies = dice.between(1, 6);
    const std::int64_t gap = dice.between(12, 20);
    const Grid grid = Grid::torus(copies * gap, dice.pick({copies * gap, gap, gap + 1}));
    const World ship = builtin(dice.pick({"glider", "lwss"})).on(grid);
    const std::int64_t slant = dice.pick<std::int64_t>({0, gap});
    World fleet = ship;
    for (std::int64_t i = 1; i < copies; ++i) fleet |= ship.moved(i * gap, i * slant);
    expect_first_cycle(fleet);
  });
}

TEST(Flight, AShipGoesRoundAndRoundPastAnOscillator) {
  const World world = builtin("glider") | builtin("pentadecathlon").moved(300, 0);
  const Outcome outcome =
      run_until_stable(world.on(Grid::torus(1024, 1024)), no_limit, {.engine = Engine::hashlife});
  EXPECT_EQ(outcome.world.generation(), 0);
  EXPECT_EQ(outcome.period, 4 * 1024 * 15);
}

TEST(Flight, ALoneShipCrossesAVastGrid) {
  const World glider = builtin("glider");
  const Outcome round =
      run_until_stable(glider.on(Grid::torus(1'000'000'007, 1'000'000'009)), no_limit);
  EXPECT_EQ(round.world.generation(), 0);
  EXPECT_EQ(round.period, BigInt{4} * 1'000'000'007 * 1'000'000'009);
  const std::int64_t further = 1'000'000'000'000;
  const Outcome near = run_until_stable(glider.on(Grid::box(40, 50)));
  const Outcome far =
      run_until_stable(glider.on(Grid::box(40 + 2 * further, 50 + 2 * further)), no_limit);
  EXPECT_EQ(far.world.generation(), near.world.generation() + 4 * further);
  EXPECT_EQ(far.world.on({}), near.world.on({}).moved(further, further));
}

}  // namespace
}  // namespace lifelab::test
