// Ash, objects and growth under rules with more states or a longer range.
#include <bit>
#include <map>

#include <fmt/core.h>

#include "analysis/objects/naming.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

/// Life with two colors, in which a cell born with a parent of color 2 to its north has color 2. So
/// the table has one symmetry, though its still lifes work in all eight orientations.
Rule north_colored_life() {
  std::string text =
      "@RULE NorthColor\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
      "var on={1,2}\n";
  for (unsigned live = 0; live < 256; ++live) {
    std::string others;
    for (int i = 1; i < 8; ++i) others += (live >> i & 1) != 0 ? "{on}," : "0,";
    const std::string all = ((live & 1) != 0 ? "{on}," : "0,") + others;
    const int count = std::popcount(live);
    if (count == 3 && (live & 1) != 0) text += fmt::format("0,2,{}2\n", others);
    if (count == 3) text += fmt::format("0,{}1\n", all);
    if (count != 2 && count != 3) text += fmt::format("{{on}},{}0\n", all);
  }
  return Rule{text};
}

/// The model knows nothing of reach or tracks. Every object must repeat when it runs alone, and far
/// in the future the world must still be all of them, each where its own motion has put it.
void expect_independent(const World& ash, const std::vector<PlacedObject>& parts) {
  constexpr int later = 300;
  World now = ash.with_cells_of({});
  World predicted = now;
  for (const PlacedObject& part : parts) {
    ASSERT_TRUE(part.period) << ash;
    const std::int64_t period = *part.period;
    EXPECT_EQ(run(part.cells, period), part.cells.moved(part.dx, part.dy)) << part.apgcode;
    const World decoded = from_text(part.apgcode, {.rule = ash.rule()});
    EXPECT_EQ(apgcode(decoded, period), part.apgcode);
    EXPECT_TRUE((now & part.cells).empty());
    now |= part.cells;
    predicted |=
        run(part.cells, later % period).moved(later / period * part.dx, later / period * part.dy);
  }
  EXPECT_EQ(now, ash);
  EXPECT_EQ(predicted, run(ash, later));
}

/// The world one generation before `world`, if its `parts` had been alone.
World rewound_parts(const World& world, const std::vector<PlacedObject>& parts) {
  World earlier = world.with_cells_of({});
  for (const PlacedObject& part : parts)
    earlier |= run(part.cells, *part.period - 1).moved(-part.dx, -part.dy);
  return earlier;
}

void check_ash_of_soups(const Rule& rule, int side, int soups) {
  int with_ash = 0;
  for_all(soups, [&](Dice& dice) {
    World start = random_world(side, side, 0.5, dice.bits()).with_rule(rule);
    if (rule.states() == 3) start = dice.with_states(start.places(), rule);
    const Outcome outcome = run_until_stable(start, 400);
    if (!outcome.period || outcome.world.empty()) return;
    ++with_ash;
    const auto parts = objects(outcome.world);
    expect_independent(outcome.world, parts);
    if (testing::Test::HasFailure()) return;
    std::map<std::string, std::uint64_t> listed;
    std::map<std::string, std::uint64_t> counted;
    for (const PlacedObject& part : parts) ++listed[part.apgcode];
    for (const ObjectCount& object : census(start, 400).objects)
      counted[object.apgcode] = object.count;
    EXPECT_EQ(counted, listed) << start;
    const BigInt lifespan = outcome.world.generation();
    if (lifespan > 0) {
      EXPECT_NE(run(start, lifespan - 1), rewound_parts(outcome.world, parts)) << start;
    }
  });
  EXPECT_GT(with_ash, 0) << rule;
}

TEST(Families, AshUnderGenerationsIsWhatItsObjectsPredict) {
  check_ash_of_soups(Rule{"345/2/4"}, 5, 12);
  check_ash_of_soups(Rule{"/2/3"}, 4, 12);
}

TEST(Families, AshUnderRangeRulesIsWhatItsObjectsPredict) {
  check_ash_of_soups(Rule{"Bosco"}, 16, 8);
  check_ash_of_soups(Rule{"R2,C3,S6-12,B9-11"}, 12, 8);
  check_ash_of_soups(Rule{"R2,C2,S2-4,B5,NN"}, 10, 8);
}

TEST(Families, AshUnderATableIsWhatItsObjectsPredict) {
  check_ash_of_soups(north_colored_life(), 7, 10);
}

/// A rule of any family but the two-state one, which is often not symmetric.
Rule rule_of_any_family(Dice& dice) {
  if (dice.one_in(2)) return dice.rule_with_states();
  return Rule{fmt::format("R2,C{},S0-{},B{},N{}", dice.between(2, 3), dice.between(1, 6),
                          dice.between(2, 4), dice.pick({"M", "N", "+", "X", "3", "@891891"}))};
}

TEST(Families, CellsThatAreNotLinkedEvolveApartExceptInGaps) {
  for_all(60, [](Dice& dice) {
    const Rule rule = rule_of_any_family(dice);
    const World places = random_world(16, 16, 0.08, dice.bits());
    const World world = rule.states() > 2 ? dice.with_states(places, rule) : places.with_rule(rule);
    const auto after_one = [&](const Cells& cells) {
      return list_cells(run(world_of(cells, world), 1, {.engine = Engine::reference}));
    };
    const Stepper stepper{rule};
    const Cells cells = list_cells(world);
    const Cells next = stepper.next(cells, false);
    ASSERT_EQ(next, after_one(cells)) << rule;
    const auto links = stepper.links(cells, next);
    std::map<std::size_t, Cells> groups;
    for (std::size_t i = 0; i < cells.size(); ++i) groups[links[i]].push_back(cells[i]);
    std::map<std::size_t, std::size_t> predicted;  // the births that only other groups prevent
    stepper.for_each_gap(
        cells, [&](std::size_t i) { return links[i]; },
        [&](const Stepper::Influences& influences) {
          for (const auto& [group, influence] : influences)
            predicted[group] += stepper.gives_birth(influence, false) ? 1 : 0;
        });
    for (const auto& [group, own] : groups)
      EXPECT_EQ(without(after_one(own), next).size(), predicted[group]) << rule;
  });
}

TEST(Families, ObjectsReachTwiceTheRange) {
  // Lone cells live on, and two that are up to 6 apart give birth.
  const Rule rule{"R3,C2,S0,B2"};
  EXPECT_EQ(identify(World{{0, 0}, {7, 0}}.with_rule(rule)).objects.at(0).count, 2);
  const World bug = builtin("boscos-bug");
  const World block = from_text("xs36_vvvvvvz111111/r5b34t45s34t58");
  for (int x = 10; x <= 22; ++x) {
    const World other = block.moved(bug.bounds()->x + x, -200);
    const bool passes = run(bug | other, 400) == (run(bug, 400) | other);
    const Outcome outcome = run_until_stable(bug | other, 100);
    if (!passes) {
      EXPECT_EQ(outcome.period, std::nullopt) << x;
    } else if (x >= 21) {
      EXPECT_EQ(outcome.world.generation(), 0) << x;
    }
  }
}

TEST(Families, HaveTheApgcodesThatLifelibGives) {
  // From python-lifelib, for the commonest objects of these rules.
  const std::map<std::string, std::vector<std::string>> codes{
      {"r5b34t45s34t58",
       {"xq6_gsvvvvvvsgz37foggof73", "xp166_gsuvvvuuoz7ffvggpc7", "xq16_gc6217uussz17vuuuvf73",
        "xq42_guvfffvusoz37cogofff71", "xq5_guvvvvvugz7frhghrf7", "xs36_vvvvvvz111111",
        "xs46_su37nvusz13777731"}},
      {"g4b2s345",
       {"xq1_11_66_22", "xq1_112_66c_224", "xq1_1124_66co_2248", "xq4_w304e1e6_b207106_2w3w6",
        "xp12_05e4_6_2", "xp12_24u4_8h1_0h"}}};
  for (const auto& [rule, list] : codes) {
    for (const std::string& code : list)
      EXPECT_EQ(apgcode(run(from_text(fmt::format("{}/{}", code, rule)), 3).rotated(90)), code);
  }
  EXPECT_EQ(census(1, "a", {.rule = Rule{"Bosco"}}).objects.back().apgcode,
            codes.at("r5b34t45s34t58").front());
}

TEST(Families, LangtonsAntGrowsLinearly) {
  const Identity ant = identify(builtin("langtons-ant"));
  EXPECT_EQ(ant.growth, Identity::Growth::linear);
  EXPECT_EQ(ant.period, 104);
  EXPECT_EQ(ant.speed, "c/52 diagonal");
}

TEST(Families, HaveGunsAndPuffers) {
  for (const Rule& rule : {north_colored_life(), Rule{"R1,C2,S2-3,B3,NW111101111"}}) {
    const Identity gun = identify(builtin("gosper-gun").with_rule(rule));
    EXPECT_EQ(gun.growth, Identity::Growth::gun) << rule;
    EXPECT_EQ(gun.period, 30);
    ASSERT_EQ(gun.emits.size(), 1);
    EXPECT_EQ(gun.emits[0].name, "glider");
  }
}

TEST(Families, AGunFromAStarWarsSoupIsAGun) {
  const World world =
      make_world({.pattern = "BCA$.2A$C3ACBA$B.A.CBA$.A!", .rule = Rule{"345/2/4"}});
  const World photon = run(world, 5) - world;
  ASSERT_EQ(run(world, 10), world | photon | photon.moved(5, 0));
  const Identity gun = identify(world);
  EXPECT_EQ(gun.growth, Identity::Growth::gun);
  EXPECT_EQ(gun.period, 5);
  ASSERT_EQ(gun.emits.size(), 1);
  EXPECT_EQ(gun.emits[0].apgcode, apgcode(photon));
  EXPECT_EQ(gun.emits[0].dx, 1);
}

TEST(Families, AGunWithoutHashLifeIsRunUntilItsStreamCouldHaveHit) {
  const World aimed = builtin("gosper-gun") | builtin("block").moved(700, 686);
  const World world = aimed.with_rule(Rule{"R1,C2,S2-3,B3,NW111101111"});
  ASSERT_FALSE(run(world, 3000).contains({700, 686}) && run(world, 3000).contains({701, 687}));
  EXPECT_EQ(identify(world, 2000).kind, Identity::Kind::unknown);
}

}  // namespace
}  // namespace lifelab::test
