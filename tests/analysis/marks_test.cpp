// Under History and Super without walls, the analysis goes by the live cells.
#include <lifelab/search.hpp>

#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

const Rule life_history{"LifeHistory"};

TEST(Marks, DoNotDelayStabilityAndAreKept) {
  for_all(12, [](Dice& dice) {
    const Grid grid = dice.pick({Grid::plane(), Grid::torus(40, 37), Grid::box(30, 30)});
    const World live = random_world(12, 12, 0.5, dice.bits()).on(grid);
    const World marked = live.with_rule(dice.pick({life_history, Rule{"LifeSuper"}}));
    const Outcome expected = run_until_stable(live, 5000);
    const Outcome outcome = run_until_stable(marked, 5000);
    EXPECT_EQ(outcome.period, expected.period);
    EXPECT_EQ(outcome.world.generation(), expected.world.generation());
    EXPECT_EQ(outcome.world, run(marked, expected.world.generation()));
  });
}

TEST(Marks, AreLeftAllAlongALongFlight) {
  const BigInt far = BigInt{1} << 40;
  const World live = builtin("glider") | builtin("block").moved(far, far);
  const World marked = live.with_rule(life_history);
  const BigInt lifespan = run_until_stable(live, far * 100).world.generation();
  ASSERT_GT(lifespan, 3 * far);
  const Outcome outcome = run_until_stable(marked, far * 100);
  EXPECT_EQ(outcome.world.generation(), lifespan);
  EXPECT_TRUE(outcome.world == run(marked, lifespan));
}

TEST(Marks, AreNotCounted) {
  const World live = builtin("pi-heptomino");
  EXPECT_EQ(census(run(live.with_rule(life_history), 50)), census(live));
  EXPECT_EQ(census(20, "k_marks", {.rule = life_history}), census(20, "k_marks"));
  EXPECT_EQ(
      run_trials({.width = 12, .height = 12, .rule = life_history, .trials = 3, .limit = 5000}),
      run_trials({.width = 12, .height = 12, .trials = 3, .limit = 5000}));
}

TEST(Marks, NeedNoPredecessor) {
  if (!has_solver()) GTEST_SKIP();
  const World marked = run(builtin("glider").with_rule(life_history), 8);
  const World earlier = predecessor(marked, 1, {.margin = 1}).value();
  EXPECT_EQ(earlier.rule(), life_history);
  EXPECT_EQ(next_generation(earlier).in_state(1), marked.in_state(1));
}

TEST(Marks, CountIfTheyAreWalls) {
  const World walled = builtin("glider").with_rule(life_history).with_state({9, 9}, 6);
  EXPECT_GT(run_until_stable(walled, 1000).world.generation(), 20);
  EXPECT_EQ(census(walled).rule, life_history);
  EXPECT_EQ(objects(walled).back().cells, walled.in_state(6));
  EXPECT_THAT(error_of([&] { predecessor(walled); }), HasSubstr("walls"));
}

}  // namespace
}  // namespace lifelab::test
