#include "analysis/objects/naming.hpp"
#include "format/codecs/apgcode.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using Kind = Identity::Kind;
using Counts = std::map<std::string, std::uint64_t>;

Counts counts_of(const std::vector<ObjectCount>& objects) {
  Counts counts;
  for (const ObjectCount& object : objects) counts[object.apgcode] = object.count;
  return counts;
}

Counts objects_in(const World& world) { return counts_of(census(world).objects); }

TEST(Identify, PeriodicPatterns) {
  EXPECT_EQ(to_string(identify({})), "empty");
  EXPECT_EQ(to_string(identify(builtin("beehive"))), "beehive: still life, xs6_696");
  EXPECT_EQ(to_string(identify(builtin("pentadecathlon"))),
            "pentadecathlon: oscillator, period 15, heat 22.4, xp15_4r4z4r4");
  EXPECT_EQ(to_string(identify(builtin("glider").rotated(180))),
            "glider: spaceship, period 4, c/4 diagonal, moves (-1, -1), heat 4, xq4_153");
  EXPECT_EQ(identify(builtin("lwss")).speed, "c/2 orthogonal");
  EXPECT_EQ(identify(builtin("loafer")).speed, "c/7 orthogonal");
  EXPECT_EQ(identify(decode_apgcode("xq7_3nw17862z6952")).period, 7);
}

TEST(Identify, SpeedsInOtherRules) {
  const Identity moon = identify(shape(".@\n@.\n@.\n.@").with_rule(Rule{"B2/S"}));
  EXPECT_EQ(moon.speed, "c orthogonal");
  EXPECT_EQ(moon.period, 1);
  EXPECT_TRUE(moon.apgcode.starts_with("xq1_"));
}

TEST(Identify, AConstellationListsItsParts) {
  const Identity both = identify(builtin("block") | builtin("blinker").moved(10, 0));
  EXPECT_EQ(both.kind, Kind::oscillator);
  EXPECT_EQ(counts_of(both.objects), (Counts{{"xs4_33", 1}, {"xp2_7", 1}}));
  const Identity parting = identify(builtin("block") | builtin("glider").moved(10, 10));
  EXPECT_EQ(parting.kind, Kind::settles);
  EXPECT_EQ(parting.lifespan, 0);
}

TEST(Identify, WhatSettles) {
  const Identity r = identify(builtin("r-pentomino").with_generation(5));
  EXPECT_EQ(r.kind, Kind::settles);
  EXPECT_EQ(r.lifespan, 1103);
  EXPECT_EQ(r.final_population, 116);
  EXPECT_EQ(counts_of(r.objects), (Counts{{"xs4_33", 8},
                                          {"xq4_153", 6},
                                          {"xp2_7", 4},
                                          {"xs6_696", 4},
                                          {"xs5_253", 1},
                                          {"xs6_356", 1},
                                          {"xs7_2596", 1}}));
  EXPECT_EQ(to_string(identify(builtin("diehard"))),
            "diehard: settles after 130 generations to nothing");
}

TEST(Identify, GunsAndPuffersGrowWithTheirPeriods) {
  for (const auto& [name, period] :
       {std::pair{"gosper-gun", 30}, {"simkin-gun", 120}, {"growth", 288}}) {
    const Identity identity = identify(builtin(name));
    EXPECT_EQ(identity.kind, Kind::grows) << name;
    EXPECT_EQ(identity.period, period) << name;
  }
}

TEST(Identify, AGunAndAPufferGrowWithTheirCommonPeriod) {
  EXPECT_EQ(identify(builtin("growth").moved(-300, -900) | builtin("gosper-gun")).period, 1440);
}

TEST(Identify, WhatMakesNothingAddsNothingToAGunsPeriod) {
  const World gun = builtin("gosper-gun");
  EXPECT_EQ(identify(gun | builtin("galaxy").moved(-40, 0)).period, 30);
  EXPECT_EQ(identify(gun | builtin("loafer").moved(-40, 0)).period, 30);
}

TEST(Identify, GunsThatFireInOppositeDirectionsKeepTheirPeriod) {
  const World gun = builtin("gosper-gun");
  EXPECT_EQ(identify(gun | gun.rotated(180).moved(-50, -30)).period, 30);
}

TEST(Identify, AHexagonalCodeIsTheSameInAllTwelveOrientations) {
  const Rule rule{"B/S123456H"};
  for_all(20, [&](Dice& dice) {
    std::vector<Cell> chain{{0, 0}};
    while (chain.size() < 7)
      chain.push_back(chain.back() + dice.pick({Cell{1, 0}, Cell{1, 1}, Cell{0, -1}}));
    const std::string code = identify(World{chain}.with_rule(rule)).apgcode;
    ASSERT_THAT(code, testing::StartsWith("xs"));
    for (int i = 0; i < 12; ++i) {
      for (Cell& cell : chain) cell = i == 6 ? Cell{cell.y, cell.x} : Cell{cell.x - cell.y, cell.x};
      EXPECT_EQ(identify(World{chain}.with_rule(rule)).apgcode, code);
    }
  });
}

TEST(Identify, OnlyAHexagonalRuleHasTheHexagonsTurns) {
  const auto is_one_object_under = [](const char* rule) {
    return apgcode(from_text("2o!").with_rule(Rule{rule})) ==
           apgcode(from_text("o$bo!").with_rule(Rule{rule}));
  };
  EXPECT_TRUE(is_one_object_under("B2/S34H"));
  EXPECT_TRUE(is_one_object_under("B/S0123456H"));
  EXPECT_FALSE(is_one_object_under("B/S012345678"));
}

TEST(Identify, ASummaryCutsALongCode) {
  const Identity identity = identify(builtin("pulsar") | builtin("pulsar").moved(20, 20));
  EXPECT_GT(identity.apgcode.size(), 90);
  EXPECT_THAT(to_string(identity), HasSubstr(identity.apgcode.substr(0, 60) + "...;"));
}

TEST(Identify, AGunThatIsDoomedIsNotSaidToGrow) {
  // The stream of one gun is on its way to the other, which it reaches after 400,000 generations.
  const World gun = builtin("gosper-gun");
  const Identity identity = identify(gun | gun.flipped(Axis::x).moved(100'000, 100'000 - 10), 5000);
  EXPECT_EQ(identity.kind, Kind::unknown);
  EXPECT_EQ(identity.generations, 5000);
}

TEST(Identify, ACodeIsTheSameInEveryPhaseAndOrientation) {
  for_all(40, [](Dice& dice) {
    const World object =
        builtin(dice.pick({"eater", "toad", "tumbler", "mwss", "loafer", "galaxy"}));
    World image =
        run(object, dice.between(0, 20)).rotated(static_cast<int>(90 * dice.between(0, 3)));
    if (dice.one_in(2)) image = image.flipped(Axis::x);
    EXPECT_EQ(identify(image).apgcode, identify(object).apgcode);
  });
}

TEST(Identify, AnApgcodeNeedsNoIdentification) {
  for (const char* name : {"eater", "pulsar", "loafer"})
    EXPECT_EQ(apgcode(builtin(name)), identify(builtin(name)).apgcode);
  EXPECT_EQ(from_text(apgcode({})), World{});
  EXPECT_THAT(error_of([] { apgcode(builtin("acorn"), 50); }), HasSubstr("50 generations"));
}

TEST(Identify, ACodeWithStatesIsReadBackAsAPhaseOfTheObject) {
  for (const World& ship :
       {from_text("xq1_03_3/g3b2s"), from_text("x=2,y=3,rule=345/2/4\n2A$2B$2C!")}) {
    for (const int degrees : {90, 180}) EXPECT_EQ(apgcode(ship.rotated(degrees)), apgcode(ship));
    EXPECT_EQ(identify(ship).apgcode, apgcode(ship));
    EXPECT_EQ(decode_apgcode(apgcode(ship), ship.rule()).populations(), ship.populations());
  }
}

TEST(Identify, WideGapsSurviveInACode) {
  for (const int gap : {3, 4, 5, 38, 39, 40, 41, 43, 78, 79, 200}) {
    const std::vector<Cell> cells{{0, 0}, {gap + 1, 0}, {0, 17}};
    EXPECT_EQ(decode_apgcode("xs3_" + apgcode_body(cells)), World{cells}) << gap;
  }
}

TEST(Identify, UnderB0PeriodsAreEven) {
  const Rule rule{"B013/S2"};
  for (int seed = 0; seed < 10; ++seed) {
    const World start = random_world(4, 4, 0.4, seed).with_rule(rule).on(Grid::torus(4, 4));
    EXPECT_EQ(identify(start).period.value_or(1) % 2, 0);
  }
}

TEST(Separation, PseudoObjectsAreSplitAndStrictOnesAreNot) {
  EXPECT_EQ(objects_in(shape("@@.@@\n@@.@@")), (Counts{{"xs4_33", 2}}));
  EXPECT_EQ(objects_in(shape("@@@\n.@.")), (Counts{{"xp2_7", 4}}));  // a traffic light
  for (const char* code :
       {"xs12_g8o653z11", "xs10_32qr", "xs6_39c", "xs12_raar", "xp2_318c", "xp2_rhewehr"}) {
    EXPECT_EQ(objects_in(decode_apgcode(code)), (Counts{{code, 1}}));
  }
  EXPECT_EQ(objects_in(decode_apgcode("xs10_32qr") | builtin("block").moved(2, 6)),
            (Counts{{"xs10_32qr", 1}, {"xs4_33", 1}}));
}

TEST(Separation, ObjectsLieAcrossTheEdgesOfATorus) {
  const World ash = (builtin("beehive") | builtin("blinker").moved(10, 10)).on(Grid::torus(30, 30));
  for (int shift = 0; shift < 30; shift += 2) {
    EXPECT_EQ(objects_in(ash.moved(shift, shift + 1)), (Counts{{"xs6_696", 1}, {"xp2_7", 1}}));
  }
  EXPECT_EQ(objects_in(builtin("glider").on(Grid::torus(20, 20))), (Counts{{"xq4_153", 1}}));
}

TEST(Separation, WhatLeansOnAnEdgeIsNotCalledAnObject) {
  const World table = shape("@@@@\n@..@").moved(-2, -5).on(Grid::box(10, 10));
  ASSERT_EQ(next_generation(table), table);
  EXPECT_EQ(objects_in(table), (Counts{{std::string{edge_bound_code}, 1}}));
}

TEST(Separation, HalvesAcrossATwistedEdgeAreNotTakenForObjects) {
  const World beacon =
      from_text("#CXRLE Pos=-5,-2\nx=10,y=4,rule=B3/S23:T10+2,10\n8b2o$8b2o$2o$2o!");
  EXPECT_FALSE(objects_in(beacon).contains("xs4_33"));
  EXPECT_EQ(objects_in(builtin("block").moved(-6, 0).on(Grid{"K12*,12"})), (Counts{{"xs4_33", 1}}));
  EXPECT_EQ(identify(builtin("block").on(Grid::torus(3, 3))).apgcode, "");
}

TEST(Separation, OnAGridShipsPassCloselyAndPeriodsAreLong) {
  EXPECT_EQ(objects_in(from_text("5b2o$bo3b2o$2bo$3o!").on(Grid::torus(40, 40))),
            (Counts{{"xq4_153", 1}, {"xs4_33", 1}}));
  const World bar = from_text("36o$36o!").with_rule(Rule{"2x2"});
  EXPECT_EQ(objects_in(bar.on(Grid::box(200, 200))), objects_in(bar));
}

TEST(Separation, CellsTouchOnlyInTheRulesNeighborhood) {
  EXPECT_EQ(objects_in(builtin("beacon").with_rule(Rule{"B/S23V"})), (Counts{{"xs4_33", 2}}));
  EXPECT_EQ(objects_in(shape(".@\n@.").with_rule(Rule{"B/S0H"})), (Counts{{"xs1_1", 2}}));
}

TEST(Separation, APatternWithoutAshIsRefused) {
  EXPECT_THAT(error_of([] { census(builtin("gosper-gun")); }), HasSubstr("grows"));
  EXPECT_THAT(error_of([] { census(builtin("acorn"), 100); }), HasSubstr("100 generations"));
  const World far = builtin("block") | builtin("block").moved(0, BigInt{1} << 50);
  EXPECT_THAT(error_of([&] { census(far.on(Grid::box(9, 1LL << 52))); }),
              HasSubstr("too far apart"));
}

}  // namespace
}  // namespace lifelab::test
