#include <set>

#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

std::vector<std::string> listed_with(const PatternFilter& filter) {
  std::vector<std::string> names;
  for (const PatternEntry& entry : patterns(filter)) names.push_back(entry.name);
  return names;
}

TEST(Patterns, NoNameHidesAnother) {
  std::set<std::string> names;
  for (const PatternEntry& entry : patterns()) {
    EXPECT_TRUE(names.insert(entry.name).second) << entry.name;
    EXPECT_EQ(builtin(entry.full_name).info().name, entry.name);
    EXPECT_EQ(builtin(entry.name).rule(), Rule{entry.rule}) << entry.name;
  }
  EXPECT_EQ(names.size(), 454);
}

TEST(Patterns, NamesMatchAsPeopleTypeThem) {
  for (const char* name : {"Kok's galaxy", "koks-galaxy", "KOK’S GALAXY", " kok_s galaxy\n"})
    EXPECT_EQ(builtin(name).info().name, "galaxy") << name;
  for (const char* name : {"$rats", "rats", "eater/block frob", "44p12.3", "44P123", "7×9 eater"})
    EXPECT_NO_THROW(builtin(name)) << name;
  for (const char* text :
       {"", "-", "./glider", "glider!", "gli.der", "/eater block frob", "1\n0\n1"})
    EXPECT_THROW(builtin(text), Error) << text;
  EXPECT_THAT(error_of([] { builtin("weekendr"); }), HasSubstr("did you mean weekender?"));
  EXPECT_THAT(error_of([] { builtin("pi"); }), HasSubstr("did you mean pi-heptomino?"));
  EXPECT_THAT(error_of([] { builtin("lightweight"); }), HasSubstr("did you mean lwss?"));
  EXPECT_THAT(error_of([] { builtin("glider gun"); }), HasSubstr("did you mean gosper-gun?"));
}

TEST(Patterns, FiltersCombine) {
  EXPECT_THAT(listed_with({.kind = "Spaceships", .period = 10}),
              ElementsAre("copperhead", "fireship"));
  EXPECT_THAT(listed_with({.kind = "gun", .period = 30}), ElementsAre("gosper-gun"));
  EXPECT_THAT(listed_with({.kind = "grows", .speed = "c/2"}),
              ElementsAre("puffer-train", "pufferfish"));
  EXPECT_EQ(listed_with({.kind = "still life"}), listed_with({.period = 1}));
  EXPECT_THAT(listed_with({.period = 1103}), ElementsAre());  // a lifespan is not a period
}

TEST(Patterns, ASpeedHasManySpellings) {
  EXPECT_THAT(listed_with({.speed = "c/7"}), ElementsAre("loafer", "lobster"));
  for (const char* speed : {"c/7 diagonal", "C/7d", "2c/14 d", "(1, 1)c/7"})
    EXPECT_THAT(listed_with({.speed = speed}), ElementsAre("lobster")) << speed;
  for (const char* speed : {"c/7o", "(1,0)c/7", "(0,2)c/14"})
    EXPECT_THAT(listed_with({.speed = speed}), ElementsAre("loafer")) << speed;
  for (const char* speed : {"oblique", "(2,1)c/6", "(1,2)c/6"})
    EXPECT_THAT(listed_with({.speed = speed}), ElementsAre("sir-robin")) << speed;
  EXPECT_THAT(listed_with({.speed = "c/3"}), testing::Not(testing::Contains("sir-robin")));
  for (const char* speed : {"fast", "c/0", "0c/2", "c/", "2", " ", "(2c/5", "c/99999999999"})
    EXPECT_THROW(patterns({.speed = speed}), Error) << speed;
}

}  // namespace
}  // namespace lifelab::test
