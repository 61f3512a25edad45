#include <set>

#include "analysis/objects/name_tables.hpp"
#include "analysis/objects/naming.hpp"
#include "job/start.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

std::string name_of(const World& world, int limit = 2000) { return identify(world, limit).name; }

World named(std::string_view name) {
  return make_world_without_files({spelled_out(std::string{name})}, {});
}

TEST(Names, EveryBuiltInPatternHasOneInAnyPlaceAndOrientation) {
  std::set<std::string> names;
  for (const std::string& each : builtin_names()) {
    const World pattern = builtin(each);
    const World elsewhere = pattern.flipped(Axis::y).rotated().moved(BigInt{1} << 70, -5);
    const std::string name = name_of(pattern, 64);
    EXPECT_NE(name, "") << each;
    EXPECT_EQ(name_of(elsewhere, 64), name) << each;
    EXPECT_TRUE(names.insert(name).second) << each;
  }
}

TEST(Names, EachCodeIsTheOneThatItsObjectHas) {
  for (const auto& [code, name] : life_names) {
    EXPECT_EQ(object_name(code, Rule{}), name);
    EXPECT_EQ(apgcode(named(name)), code) << name;
  }
  for (const auto& [code, name] : shape_names) EXPECT_EQ(shape_name(named(name)), name);
}

TEST(Names, ConstellationsHaveThem) {
  EXPECT_EQ(name_of(run(from_text("3o$bo!"), 20)), "traffic light");
  EXPECT_EQ(name_of(run(from_text("3o$bo!"), 21)), "traffic light");
  EXPECT_EQ(name_of(run(from_text("7o!"), 20)), "honey farm");
}

TEST(Names, ACordershipIsOneObject) {
  const Identity ship = identify(named("4-engine Cordership"));
  ASSERT_EQ(ship.objects.size(), 1);
  EXPECT_EQ(ship.objects[0].name, "4-engine Cordership");
}

TEST(Names, AGunKeepsItsNameWithAnyNumberOfItsGliders) {
  const World gun = builtin("gosper-gun");
  const AnalysisContext context{{}, {}};
  for (int time = 300; time < 330; ++time) {
    const World whole = run(gun, time);
    const World stream = run(gun, 300) - gun;
    const World rest = whole - run(stream, time - 300);
    EXPECT_EQ(pattern_name(whole.rotated(), 30, context), "Gosper glider gun") << time;
    EXPECT_EQ(pattern_name(rest, 30, context), "Gosper glider gun") << time;
  }
  EXPECT_EQ(name_of(run(builtin("simkin-gun"), 1001), 100'000), "Simkin glider gun");
  EXPECT_EQ(pattern_name(run(builtin("puffer-train"), 777), 140, context), "puffer train");
  EXPECT_EQ(name_of(gun | builtin("block").moved(0, 30)), "");
  EXPECT_EQ(name_of(gun | builtin("glider").moved(0, 30)), "");
}

TEST(Names, HoldOnlyUnderTheirRule) {
  const Rule high_life{"B36/S23"};
  EXPECT_EQ(name_of(builtin("r-pentomino").with_rule(high_life)), "");
  EXPECT_EQ(name_of(builtin("r-pentomino").with_rule(Rule{"LifeHistory"})), "R-pentomino");
  EXPECT_EQ(name_of(from_text("2ob2o$2ob2o!")), "bi-block");
  EXPECT_EQ(name_of(from_text("2ob2o$2ob2o!").with_rule(Rule{"B3/S236"})), "");
  EXPECT_EQ(name_of(builtin("glider").with_rule(high_life)), "glider");
  EXPECT_EQ(name_of(run(builtin("wireworld"), 1003)), "wireworld");
  EXPECT_EQ(name_of(builtin("brians-brain").with_rule(Rule{"345/2/4"}), 10), "");
}

}  // namespace
}  // namespace lifelab::test
