#include <map>

#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

std::map<std::string, int> results_of(const std::vector<Collision>& found) {
  std::map<std::string, int> counts;
  for (const Collision& collision : found) ++counts[collision.result];
  return counts;
}

void add_counts(const std::vector<ObjectCount>& objects, std::map<std::string, std::uint64_t>& to) {
  for (const ObjectCount& object : objects) to[object.apgcode] += object.count;
}

TEST(Collisions, TwoGlidersMatchTheLifeLexicon) {
  const auto found = collisions(builtin("glider"), builtin("glider"));
  EXPECT_EQ(found.size(), 71);
  EXPECT_EQ(std::ranges::count(found, 90, &Collision::angle), 38);
  EXPECT_EQ(std::ranges::count(found, 180, &Collision::angle), 33);
  const std::map<std::string, int> expected{{"nothing", 28}, {"block", 6}, {"4 beehive", 5},
                                            {"blinker", 3},  {"pond", 2},  {"beehive", 1},
                                            {"boat", 1},     {"loaf", 1},  {"eater", 1}};
  EXPECT_THAT(results_of(found), testing::IsSupersetOf(expected));
}

TEST(Collisions, AgreeWithIdentifyAndKeepTheShipInPlace) {
  const World glider = run(builtin("glider").rotated().moved(BigInt{1} << 70, -9), 1);
  const auto found = collisions(builtin("blinker"), glider);
  EXPECT_EQ(found.size(), 12);
  for (const Collision& it : found) {
    const Identity identity = identify(it.world);
    EXPECT_EQ(identity.objects, it.objects);
    EXPECT_EQ(identity.lifespan, BigInt{it.lifespan.value()});
    EXPECT_EQ(it.angle, std::nullopt);
    const World blinker = it.world - glider;
    EXPECT_EQ(blinker.population(), 3);
    const auto is_undisturbed = [&](std::int64_t n) {
      return run(it.world, n) == (run(glider, n) | run(blinker, n));
    };
    EXPECT_TRUE(is_undisturbed(it.contact));
    EXPECT_FALSE(is_undisturbed(it.contact + 1));
  }
}

TEST(Collisions, AreFilteredByResult) {
  const auto with = [](const CollisionOptions& options) {
    return results_of(collisions(builtin("glider"), builtin("block"), options));
  };
  using testing::Pair;
  EXPECT_THAT(with({.result = World{}}), ElementsAre(Pair("nothing", 3)));
  EXPECT_THAT(with({.result = builtin("honey farm")}), ElementsAre(Pair("4 beehive", 1)));
  EXPECT_THAT(with({.contains = builtin("block"), .threads = 3}),
              ElementsAre(Pair("6 block + 5 blinker + 2 pond", 1), Pair("block", 1)));
  EXPECT_EQ(with({.limit = 100}).at("unsettled"), 1);
}

TEST(Collisions, IncludeOvertaking) {
  const auto found = collisions(builtin("lwss"), builtin("loafer"), {.limit = 0});
  std::set<int> angles;
  for (const Collision& it : found) angles.insert(it.angle.value());
  EXPECT_THAT(angles, ElementsAre(0, 90, 180));
}

TEST(Collisions, RunUnderTheRuleOfEitherPattern) {
  const Rule high_life{"B36/S23"};
  const auto found = collisions(builtin("glider"), builtin("block").with_rule(high_life));
  ASSERT_FALSE(found.empty());
  for (const Collision& it : found) {
    EXPECT_EQ(it.world.rule(), high_life);
    EXPECT_EQ(identify(it.world).objects, it.objects);
  }
}

TEST(Collisions, RunUnderARuleWithDyingStates) {
  const World ship = make_world({.pattern = "AB$AB!", .rule = Rule{"/2/3"}});
  const auto found = collisions(ship, ship, {.result = World{}, .limit = 40});
  ASSERT_FALSE(found.empty());
  for (const Collision& it : found) EXPECT_TRUE(run(it.world, it.lifespan.value()).empty());
  const World sheet = collision_sheet(found);
  EXPECT_EQ(sheet.in_state(1).population(), 4 * found.size());
  EXPECT_TRUE(run(sheet, 40).empty());
}

TEST(Collisions, UnderARangeRuleAreThoseOfABruteForceSearch) {
  // The bug is 10 cells wide and symmetric, and flies 5 cells north in each period.
  const World bug = builtin("boscos-bug");
  const World block = from_text("xs36_vvvvvvz111111/r5b34t45s34t58");
  const auto hits = [&](const World& target) {
    Simulation alone{bug, {.threads = 1}};
    Simulation both{bug | target, {.threads = 1}};
    for (int time = 0; time < 60; ++time) {
      alone.advance(1);
      both.advance(1);
      if (both.world() != (alone.world() | target)) return true;
    }
    return false;
  };
  const Window from = *bug.bounds();
  const Window to = *block.bounds();
  std::size_t expected = 0;
  for (int x = 2; x <= 22; ++x) {
    for (int y = -24; y < -19; ++y)
      expected += hits(block.moved(from.x - to.x + x, from.y - to.y + y)) ? 1 : 0;
  }
  const auto found = collisions(bug, block, {.limit = 0});
  EXPECT_EQ(found.size(), expected);
  EXPECT_GT(expected, 5 * 8);  // more lanes than the two overlap in
  for (const Collision& it : found) {
    const auto is_undisturbed = [&](std::int64_t n) {
      return run(it.world, n) == (run(bug, n) | (it.world - bug));
    };
    EXPECT_TRUE(is_undisturbed(it.contact));
    EXPECT_FALSE(is_undisturbed(it.contact + 1));
  }
}

TEST(Collisions, RefuseWhatCannotCollide) {
  const auto refusal = [](const World& a, const World& b) {
    return error_of([&] { collisions(a, b); });
  };
  const World glider = builtin("glider");
  EXPECT_THAT(refusal(builtin("block"), builtin("blinker")), HasSubstr("neither pattern"));
  EXPECT_THAT(refusal(glider, World{{0, 0}}), HasSubstr("the second pattern is not"));
  EXPECT_THAT(refusal({}, glider), HasSubstr("the first pattern is not"));
  EXPECT_THAT(refusal(glider.with_rule(Rule{"B36/S23"}), glider.with_rule(Rule{"B38/S23"})),
              HasSubstr("different rules"));
  EXPECT_THAT(refusal(glider, builtin("block") | builtin("block").moved(10'000'000, 0)),
              HasSubstr("placements"));
  EXPECT_THAT(error_of([&] { collisions(glider, glider, {.contains = builtin("gosper-gun")}); }),
              HasSubstr("the wanted result does not settle"));
}

TEST(Collisions, OnASheetDoNotDisturbEachOther) {
  const auto found = collisions(builtin("glider"), builtin("glider"));
  const World sheet = collision_sheet(found);
  EXPECT_EQ(sheet.rule(), Rule{"LifeHistory"});
  EXPECT_EQ(sheet.in_state(1).population(), 71 * 10);
  EXPECT_FALSE(sheet.in_state(4).empty());
  std::map<std::string, std::uint64_t> apart;
  std::map<std::string, std::uint64_t> together;
  for (const Collision& it : found) add_counts(it.objects, apart);
  add_counts(census(sheet).objects, together);
  EXPECT_EQ(together, apart);
}

TEST(Collisions, ThatDoNotSettleAreLeftOffTheSheet) {
  Warnings warnings;
  const auto found = collisions(builtin("glider"), builtin("block"), {.limit = 100});
  EXPECT_EQ(collision_sheet(found, warnings.control()).info().comments.size(), 5);
  EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("omits 1")));
}

}  // namespace
}  // namespace lifelab::test
