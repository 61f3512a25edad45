#include <set>

#include "analysis/objects/naming.hpp"
#include "format/names/builtin.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

std::string name_of(const World& world, int limit = 2000) { return identify(world, limit).name; }

TEST(Names, TheBestKnownAreRecognizedInAnyPlaceAndOrientation) {
  for (const NameRow& row : name_table()) {
    if (row.customary.rle.empty()) continue;
    const World pattern = builtin(row.name);
    const World elsewhere = pattern.flipped(Axis::y).rotated().moved(BigInt{1} << 70, -5);
    EXPECT_EQ(name_of(pattern, 64), row.name);
    EXPECT_EQ(name_of(elsewhere, 64), row.name);
  }
}

TEST(Names, EachOpensThePatternThatIsRecognizedByIt) {
  std::set<std::string_view> codes;
  for (const NameRow& row : name_table()) {
    const World world = builtin(row.name);
    EXPECT_TRUE(row.code.empty() || codes.insert(row.code).second) << row.name;
    if (row.recognition == Recognition::by_shape) {
      EXPECT_EQ(shape_name(world), row.name);
      EXPECT_EQ(shape_name(from_text("xp1_" + std::string{row.code})), row.name);
    } else if (row.code.starts_with('x')) {
      EXPECT_EQ(apgcode(world), row.code) << row.name;
      EXPECT_EQ(object_name(row.code, Rule{}), row.name);
    } else {
      EXPECT_EQ(name_of(world, 64), row.name);
    }
  }
}

TEST(Names, ConstellationsHaveThem) {
  EXPECT_EQ(name_of(run(from_text("3o$bo!"), 20)), "traffic light");
  EXPECT_EQ(name_of(run(from_text("3o$bo!"), 21)), "traffic light");
  EXPECT_EQ(name_of(run(from_text("7o!"), 20)), "honey farm");
}

TEST(Names, ACordershipIsOneObject) {
  const Identity ship = identify(builtin("4-engine Cordership"));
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
