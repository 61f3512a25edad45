#include <unordered_map>

#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

/// Keeps every generation until one comes again.
Outcome first_repeat(World world) {
  std::unordered_map<World, BigInt> seen;
  while (seen.try_emplace(world, world.generation()).second) world = next_generation(world);
  const BigInt first = seen.at(world);
  return {world.with_generation(first), world.generation() - first};
}

TEST(Stability, MethuselahsHaveTheirKnownLifespans) {
  for (const auto& [name, lifespan, population] : {std::tuple{"r-pentomino", 1103, 116},
                                                   {"acorn", 5206, 633},
                                                   {"diehard", 130, 0},
                                                   {"b-heptomino", 148, 28},
                                                   {"pi-heptomino", 173, 55},
                                                   {"rabbits", 17331, 1744}}) {
    const Outcome outcome = run_until_stable(builtin(name));
    EXPECT_EQ(outcome.world.generation(), lifespan) << name;
    EXPECT_EQ(outcome.world.population(), population) << name;
    EXPECT_EQ(outcome.world, run(builtin(name), lifespan)) << name;
  }
}

TEST(Stability, OnThePlaneThePeriodIsThatOfWhatStaysBehind) {
  const World glider = builtin("glider").moved(100, 100);
  EXPECT_EQ(run_until_stable(glider).period, 1);
  EXPECT_EQ(run_until_stable(glider | builtin("blinker")).period, 2);
  EXPECT_EQ(run_until_stable(glider | builtin("pulsar") | builtin("pentadecathlon").moved(40, 0) |
                             builtin("toad").moved(0, 40))
                .period,
            30);
}

TEST(Stability, AShipThatWillHitSomethingFarOffIsNotStable) {
  const World crash = builtin("glider") | builtin("block").moved(5, 5);
  const BigInt lifespan = run_until_stable(crash).world.generation();
  ASSERT_GT(lifespan, 0);
  const World far = builtin("glider").moved(-50'000, -50'000) | builtin("block").moved(5, 5);
  EXPECT_EQ(run_until_stable(far).world.generation(), lifespan + 200'000);
  EXPECT_EQ(run_until_stable(far, 100'000).period, std::nullopt);
}

TEST(Stability, AFastShipCatchesUpWithASlowOne) {
  const World chase = builtin("loafer") | builtin("lwss").moved(3000, 2);
  EXPECT_GT(run_until_stable(chase).world.generation(), 8000);
}

TEST(Stability, ALifespanEndsWithTheLastMeeting) {
  // On one lane or another the ships crash, pass closely, or strike a spark and fly on.
  int sparks = 0;
  const World ship = builtin("hwss");
  for (int lane = -9; lane <= 9; ++lane) {
    const World other = builtin("lwss").rotated(180).moved(-16, lane);
    const auto is_undisturbed = [&](int time) {
      return run(ship | other, time) == (run(ship, time) | run(other, time));
    };
    if (!is_undisturbed(60)) continue;
    int lifespan = 60;
    while (lifespan > 0 && is_undisturbed(lifespan - 1)) --lifespan;
    sparks += lifespan != 0 ? 1 : 0;
    EXPECT_EQ(run_until_stable(ship | other).world.generation(), lifespan) << lane;
  }
  EXPECT_GT(sparks, 0);
}

TEST(Stability, FiniteGridsGiveTheExactTransientAndPeriod) {
  for_all(60, [](Dice& dice) {
    const Grid grid = dice.grid(9);
    if (!grid.is_finite()) return;
    const bool is_tiny = grid.width() * grid.height() <= 20;
    const World world = dice.patches(grid, 9)
                            .with_rule(is_tiny ? dice.rule() : Rule{})
                            .with_generation(dice.between(0, 3));
    const Outcome expected = first_repeat(world);
    const Outcome found =
        run_until_stable(world, default_limit,
                         {.engine = dice.pick({Engine::automatic, Engine::dense, Engine::tiles})});
    EXPECT_EQ(found.world, expected.world) << world;
    EXPECT_EQ(found.world.generation(), expected.world.generation()) << world;
    EXPECT_EQ(found.period, expected.period) << world;
  });
}

TEST(Stability, ALongPeriodIsFoundToo) {
  const Outcome outcome = run_until_stable(builtin("glider").on(Grid::torus(101, 103)));
  EXPECT_EQ(outcome.world.generation(), 0);
  EXPECT_EQ(outcome.period, 4 * 101 * 103);
}

TEST(Stability, OffThePlaneEveryEngineSeesAPeriodWithinTheLimit) {
  const World glider = builtin("glider").on(Grid::torus(100, 100));
  for (const Engine engine : {Engine::automatic, Engine::reference, Engine::dense, Engine::tiles}) {
    EXPECT_EQ(run_until_stable(glider, 400, {.engine = engine}).period, 400);
    EXPECT_EQ(run_until_stable(glider, 300, {.engine = engine}).period, std::nullopt);
  }
}

TEST(Stability, TheLimitEndsARunThatIsNotKnownToBeStable) {
  for (const char* name : {"r-pentomino", "gosper-gun"}) {
    const Outcome outcome = run_until_stable(builtin(name).with_generation(7), 1000);
    EXPECT_EQ(outcome.period, std::nullopt);
    EXPECT_EQ(outcome.world.generation(), 1007);
    EXPECT_EQ(outcome.world, run(builtin(name), 1000));
  }
  EXPECT_EQ(run_until_stable(builtin("block"), 0).period, 1);
  EXPECT_THAT(error_of([] { run_until_stable({}, -1); }), HasSubstr("negative"));
}

TEST(Stability, AStopLeavesAWholeGeneration) {
  std::stop_source source;
  const Outcome outcome = run_until_stable(builtin("rabbits"), default_limit, {},
                                           {source.get_token(), [&](const Progress& progress) {
                                              if (progress.done > 500) source.request_stop();
                                            }});
  EXPECT_EQ(outcome.period, std::nullopt);
  EXPECT_LT(outcome.world.generation(), 17331);
  EXPECT_EQ(outcome.world, run(builtin("rabbits"), outcome.world.generation()));
}

TEST(Stability, PlaceAndGenerationDoNotMatter) {
  const BigInt far = BigInt{1} << 200;
  const Outcome outcome =
      run_until_stable(builtin("b-heptomino").moved(far, -far).with_generation(far));
  EXPECT_EQ(outcome.world.generation(), far + 148);
}

}  // namespace
}  // namespace lifelab::test
