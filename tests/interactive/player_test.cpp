#include "interactive/footprint.hpp"
#include "interactive/keyframes.hpp"
#include "interactive/settled.hpp"
#include "testing/dice.hpp"

namespace lifelab::test {
namespace {

TEST(Player, ShowsTheRightCellsWhateverTheOrderOfCommands) {
  for_all(12, [](Dice& dice) {
    const World start = dice.world();
    Player player{start, {}, nothing};
    BigInt ahead;
    for (int command = 0; command < 12; ++command) {
      const Speed speed = Speed::at_level(static_cast<int>(dice.between(-1, 2)));
      player.set_speed(speed);
      if (dice.one_in(3)) {
        player.go_to(start.generation() + (ahead = dice.between(0, 20)));
      } else if (dice.one_in(2)) {
        player.step();
        ahead += speed.step;
      } else {
        player.step_back();
        ahead = std::max<BigInt>(ahead - speed.step, 0);
      }
      const World shown = settled(player).world;
      ASSERT_EQ(shown.generation(), start.generation() + ahead);
      ASSERT_EQ(shown, run(start, ahead));
    }
  });
}

TEST(Player, AddsUpStepsThatComeFasterThanTheyAreMade) {
  Player player{builtin("acorn"), {}, nothing};
  for (int i = 0; i < 50; ++i) player.step();
  for (int i = 0; i < 8; ++i) player.step_back();
  EXPECT_EQ(settled(player).world, run(builtin("acorn"), 42));
}

TEST(Player, StepsBackFromBeyond64Bits) {
  const World gun = builtin("gosper-gun");
  const BigInt far = BigInt{1} << 70;
  Player player{gun, {}, nothing};
  player.go_to(far);
  settled(player);
  player.step_back();
  const World shown = settled(player).world;
  EXPECT_EQ(shown.generation(), far - 1);
  EXPECT_EQ(shown.population(), run(gun, far - 1).population());
}

TEST(Player, AnswersDuringAStepThatWouldNeverEnd) {
  const World soup =
      random_world(256, 256, 0.4, 1).with_rule(Rule{"B34/S34"}).on(Grid::torus(256, 256));
  Player player{soup, {}, nothing};
  player.go_to(BigInt{1} << 100);
  once(player, [](const Playback& now) { return now.world.generation() > 0; });
  player.pause();
  const Playback paused = player.playback();
  EXPECT_FALSE(paused.target);
  player.step();
  EXPECT_EQ(settled(player).world, next_generation(paused.world));
}

TEST(Player, PlaysToItsEndAndGoesBackToAnEarlierOne) {
  Player player{builtin("glider"), {}, nothing};
  player.set_speed({.step = 4, .pause = 0});
  player.end_at(10);
  player.play();
  EXPECT_TRUE(settled(player).has_played_to_end);
  std::vector<BigInt> generations;
  for (const auto& sample : player.populations()) generations.push_back(sample.generation);
  EXPECT_THAT(generations, ElementsAre(0, 4, 8, 10));
  player.end_at(5);
  EXPECT_EQ(settled(player).world.generation(), 5);
}

TEST(Player, BeginsItsPopulationsAnewAfterAJump) {
  Player player{builtin("acorn"), {}, nothing};
  const auto generations = [&] {
    settled(player);
    std::vector<BigInt> all;
    for (const auto& sample : player.populations()) all.push_back(sample.generation);
    return all;
  };
  player.go_to(5206);
  EXPECT_THAT(generations(), ElementsAre(5206));
  player.step_back();
  EXPECT_THAT(generations(), ElementsAre(5205));
  player.step();
  EXPECT_THAT(generations(), ElementsAre(5205, 5206));
}

TEST(Player, ReportsALackOfMemoryAndGoesOn) {
  Player player{builtin("gosper-gun"), {.engine = Engine::tiles, .memory = 1 << 18}, nothing};
  player.go_to(BigInt{1} << 40);
  EXPECT_THAT(settled(player).failure, HasSubstr("memory"));
  player.go_to(30);
  EXPECT_EQ(settled(player).world.population(), 41);
  EXPECT_THAT(player.playback().failure, IsEmpty());
}

TEST(Speed, HasALadderOfLevels) {
  for (int level = Speed::slowest; level <= Speed::fastest; ++level)
    EXPECT_EQ(Speed::at_level(level).level(), level);
  EXPECT_EQ(Speed{}.to_string(), "10 gen/s");
  EXPECT_EQ(Speed::at_level(0).faster().to_string(), "2 gen/step");
  EXPECT_EQ(Speed::at_level(70).to_string(), "2^70 gen/step");
  EXPECT_EQ(Speed::at_level(Speed::slowest).slower().to_string(), "1 gen/s");
}

TEST(Keyframes, StayWithinTheirBudgetAndAreDenseNearThePresent) {
  const World block = builtin("block");
  const double budget = 40 * footprint(block);
  Keyframes keyframes{block, budget};
  for (int generation = 1; generation <= 5000; ++generation) {
    keyframes.add(block.with_generation(generation));
    ASSERT_LE(keyframes.bytes(), budget);
  }
  for (int distance = 1; distance <= 5000; distance *= 2) {
    const BigInt found = keyframes.latest_at(5000 - distance).generation();
    EXPECT_LE(found, 5000 - distance);
    EXPECT_GE(found, 5000 - 2 * distance);
  }
}

TEST(Player, WithoutAThreadWorksOnlyInTicksAndEachEnds) {
  const World chaos =
      random_world(256, 256, 0.5, 1).with_rule(Rule{"B34/S34"}).on(Grid::torus(256, 256));
  Player player{chaos, {}, nothing, Ticking::by_caller};
  EXPECT_FALSE(player.tick());
  player.go_to(BigInt{1} << 100);
  EXPECT_EQ(player.playback().world.generation(), 0);
  while (player.playback().world.generation() == 0) ASSERT_TRUE(player.tick());
  player.pause();
  EXPECT_FALSE(player.tick());
  player.go_to(100);
  while (player.tick()) continue;
  EXPECT_EQ(player.playback().world, run(chaos, 100));
}

TEST(Player, KeepsAgesAndTheTrailWhateverTheOrderOfCommands) {
  for_all(6, [](Dice& dice) {
    const World start = dice.patches({}, 12);
    Player player{start, {}, nothing};
    for (int command = 0; command < 8; ++command) {
      const View view = dice.pick({View::age, View::trail});
      const BigInt target = dice.between(0, 150);
      player.go_to(target);
      if (dice.one_in(2)) settled(player);
      player.set_views({view, dice.pick({View::cells, View::age, View::trail})});
      const Playback now = once(player, [&](const Playback& playback) {
        return !playback.target && playback.history(view).view() == view;
      });
      ASSERT_EQ(picture(now.history(view)), picture(run_with_history({start, view}, target)));
    }
  });
}

TEST(Player, BeginsTheTrailAnewAfterALongJump) {
  Player player{builtin("glider"), {}, nothing};
  player.set_views({View::trail});
  const auto since_at = [&](const BigInt& generation) {
    player.go_to(generation);
    return settled(player).history(View::trail).since();
  };
  EXPECT_EQ(since_at(1000), 0);
  EXPECT_EQ(since_at(1100), 0);
  EXPECT_EQ(since_at(1'000'000'000), 999'999'000);
}

}  // namespace
}  // namespace lifelab::test
