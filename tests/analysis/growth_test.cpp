#include "analysis/settling.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using testing::ElementsAre;

const std::string block_layer = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
const std::string glider_maker = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326";

std::vector<std::string> codes_in(const World& soup) {
  Settling settling{{soup}, {.limit = default_limit}, {{.threads = 1}, {}}};
  settling.search();
  return growth_codes(settling.growth().value(), settling.context());
}

using Way = Identity::Growth;

/// It leaves a row of blinkers with only one cell between them.
World blinker_puffer() {
  return from_text("3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!");
}

Emission glider(int dx, int dy) { return {"xq4_153", dx, dy, 1, "glider"}; }

TEST(Growth, AGunEmitsInTheDirectionThatItFaces) {
  const World gun = builtin("gosper-gun");
  const Identity found = identify(gun);
  EXPECT_EQ(found.growth, Way::gun);
  EXPECT_EQ(found.speed, "");
  EXPECT_THAT(found.emits, ElementsAre(glider(1, 1)));
  EXPECT_THAT(to_string(found), testing::EndsWith("; emits 1 glider south-east"));
  const Identity turned = identify(run(gun, 77).rotated().moved(BigInt{1} << 80, 0));
  EXPECT_THAT(turned.emits, ElementsAre(glider(-1, 1)));
  EXPECT_EQ(turned.apgcode, found.apgcode);
}

TEST(Growth, WhatStandsOrFliesBesideAGunIsNotEmitted) {
  const World gun = builtin("gosper-gun");
  const Identity found =
      identify(gun | builtin("galaxy").moved(-40, 0) | builtin("lwss").moved(-40, 40));
  EXPECT_EQ(found.growth, Way::gun);
  EXPECT_THAT(found.emits, ElementsAre(glider(1, 1)));
  EXPECT_EQ(found.apgcode, identify(gun).apgcode);
}

TEST(Growth, ThatEndsOnlyAfterTheLimitIsNotLookedAtAgain) {
  // The first glider reaches the block after four million generations. Each report is a step.
  const World world = builtin("gosper-gun") | builtin("block").moved(1'000'014, 1'000'000);
  int reports = 0;
  const Identity found =
      identify(world, default_limit, {.engine = Engine::hashlife},
               {.on_progress = [&](const Progress& /*progress*/) { ++reports; }});
  EXPECT_EQ(found.kind, Identity::Kind::unknown);
  EXPECT_EQ(found.generations, default_limit);
  EXPECT_LT(reports, 20'000);
}

TEST(Growth, AGunIsFoundToSettleOnceItsStreamIsEaten) {
  const World eaten = builtin("gosper-gun") | from_text("2o$obo$2bo$2b2o!").moved(1014, 1000);
  const Identity found = identify(eaten);
  EXPECT_EQ(found.kind, Identity::Kind::settles);
  EXPECT_EQ(found.period, 30);
}

TEST(Growth, APufferHasASpeedAndLeavesObjects) {
  const Identity found = identify(builtin("growth"));
  EXPECT_EQ(found.growth, Way::puffer);
  EXPECT_EQ(found.speed, "c/12 diagonal");
  EXPECT_EQ((Cell{found.dx, found.dy}), (Cell{-24, -24}));
  EXPECT_THAT(found.emits, ElementsAre(Emission{"xs4_33", 0, 0, 8, "block"}));
  EXPECT_EQ(found.apgcode, block_layer);
}

TEST(Growth, ObjectsWithinReachOfEachOtherAreToldApart) {
  const Identity found = identify(blinker_puffer());
  EXPECT_EQ(found.growth, Way::puffer);
  EXPECT_EQ(found.period, 8);
  EXPECT_THAT(found.emits, ElementsAre(Emission{"xp2_7", 0, 0, 1, "blinker"}));
}

TEST(Growth, PuffersThatFlyApartHaveNoOneSpeed) {
  const Identity found = identify(blinker_puffer() | blinker_puffer().rotated(180).moved(40, 40));
  EXPECT_EQ(found.growth, Way::linear);
  EXPECT_EQ(found.speed, "");
  EXPECT_THAT(found.emits, ElementsAre(Emission{"xp2_7", 0, 0, 2, "blinker"}));
}

TEST(Growth, AWickIsNoObjects) {
  const Identity found = identify(World{{0, 0}}.with_rule(Rule{"W16"}));
  EXPECT_EQ(found.growth, Way::linear);
  EXPECT_EQ(found.speed, "c diagonal");
  EXPECT_THAT(found.emits, ElementsAre());
  EXPECT_THAT(found.apgcode, testing::StartsWith("yl1_1_1_"));
}

TEST(Growth, ASquareGrowsQuadratically) {
  const Identity found = identify(World{{0, 0}}.with_rule(Rule{"B1234/S01234V"}));
  EXPECT_EQ(found.growth, Way::quadratic);
  EXPECT_EQ(found.apgcode, "");
}

TEST(Growth, UnderALiveBackgroundAGunIsTheSame) {
  RuleTable inverse;  // Life with live and dead swapped
  for (unsigned block = 0; block < 512; ++block) inverse[block] = !Rule{}.next_state(block ^ 511);
  const Identity found = identify(builtin("gosper-gun").with_rule(Rule::from_table(inverse)));
  EXPECT_EQ(found.growth, Way::gun);
  EXPECT_THAT(found.emits, ElementsAre(glider(1, 1)));
}

TEST(GrowthCode, IsCataloguesForBothSwitchEngines) {
  EXPECT_THAT(codes_in(builtin("growth")), ElementsAre(block_layer));
  EXPECT_THAT(codes_in(soup("k_reference31876")), ElementsAre(glider_maker));
}

TEST(GrowthCode, LeavesOutTheAsh) {
  const World ash = builtin("pentadecathlon").moved(300, -300) | builtin("lwss").moved(-300, 300);
  EXPECT_THAT(codes_in(builtin("growth") | ash), ElementsAre(block_layer));
  const World gun = builtin("gosper-gun");
  EXPECT_EQ(codes_in(gun | builtin("galaxy").moved(-20, 0)), codes_in(gun));
  EXPECT_THAT(codes_in(gun), ElementsAre(testing::StartsWith("yl30_1_5_")));
}

TEST(GrowthCode, IsGivenForEachEngine) {
  const World engine = builtin("growth");
  EXPECT_THAT(codes_in(engine | engine.moved(300, -300)), ElementsAre(block_layer, block_layer));
  EXPECT_THAT(codes_in(engine | engine.flipped(Axis::x).moved(400, 0)),
              ElementsAre(block_layer, block_layer));
}

TEST(GrowthCode, IsNotGivenForQuadraticGrowth) {
  EXPECT_THAT(codes_in(World{{0, 0}}.with_rule(Rule{"B1234/S01234V"})), ElementsAre());
}

}  // namespace
}  // namespace lifelab::test
