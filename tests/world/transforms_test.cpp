#include <gmock/gmock.h>

#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

const std::map<std::string, Cell> images_of_1_2{
    {"identity", {1, 2}}, {"rcw", {-2, 1}},    {"flip", {-1, -2}},  {"rccw", {2, -1}},
    {"flip_x", {-1, 2}},  {"flip_y", {1, -2}}, {"swap_xy", {2, 1}}, {"swap_xy_flip", {-2, -1}}};

TEST(Transforms, HaveGollysNamesAndKeepTheOrigin) {
  for (const auto& [name, image] : images_of_1_2)
    EXPECT_EQ((World{{0, 0}, {1, 2}}.transformed(name)), (World{{0, 0}, image})) << name;
  EXPECT_THROW((void)World{}.transformed("left"), Error);
}

TEST(Transforms, DistributeOverUnionAndCommuteWithRunning) {
  const SimulationOptions options{.engine = Engine::reference};
  for_all(60, [&](Dice& dice) {
    const Grid grid = dice.one_in(4) ? Grid{} : dice.grid(12);
    const Rule rule{dice.pick({"B3/S23", "B2-a/S12", "B013/S2", "B02/S238", "345/2/4"})};
    const auto some = [&] {
      const World cells = dice.patches(grid, 8);
      return rule.states() > 2 ? dice.with_states(cells, rule) : cells.with_rule(rule);
    };
    const World a = some();
    const World b = some();
    const bool has_all =
        grid.kind() != Grid::Kind::sphere && grid.kind() != Grid::Kind::klein_bottle;
    for (const auto& [name, image] : images_of_1_2) {
      if (!has_all && name != "swap_xy") continue;
      EXPECT_EQ((a | b).transformed(name), a.transformed(name) | b.transformed(name)) << name;
      EXPECT_EQ(run(a, 3, options).transformed(name), run(a.transformed(name), 3, options)) << name;
    }
  });
}

TEST(Transforms, AreRefusedWhereThePatternWouldBehaveDifferently) {
  const World corner{{0, 0}, {1, 0}, {2, 0}, {0, 1}};
  const World hexagonal = corner.with_rule(Rule{"B2/S34H"});
  EXPECT_THROW((void)hexagonal.transformed("rcw"), Error);
  EXPECT_EQ(hexagonal.orientations().size(), 4);
  const auto under_table = [&](const std::string& symmetries) {
    return corner.with_rule(
        Rule{"@RULE Turn\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:" + symmetries +
             "\n0,1,2,3,4,5\n"});
  };
  EXPECT_EQ(under_table("none").orientations().size(), 1);
  EXPECT_EQ(under_table("rotate4").orientations().size(), 4);
  EXPECT_EQ(under_table("rotate4reflect").orientations().size(), 8);
  EXPECT_THROW((void)corner.on(Grid{"S10"}).transformed("flip_x"), Error);
  EXPECT_THROW((void)corner.on(Grid{"K10*+1,8"}).transformed("flip_x"), Error);
}

TEST(Transforms, GiveDistinctOrientationsAndOneCanonicalForm) {
  for (const auto& [name, count] :
       {std::pair{"block", 1}, {"blinker", 2}, {"boat", 4}, {"glider", 8}})
    EXPECT_EQ(builtin(name).orientations().size(), count) << name;
  EXPECT_EQ(World{}.canonical(), World{});
  for_all(8, [](Dice& dice) {
    const World world = dice.with_states(random_world(3, 3, 0.9, dice.bits()), Rule{"345/2/4"});
    EXPECT_THAT(world.orientations(), testing::Contains(world.canonical()));
    for (const auto& [name, image] : images_of_1_2)
      EXPECT_EQ(world.moved(9, -7).transformed(name).canonical(), world.canonical());
  });
}

}  // namespace
}  // namespace lifelab::test
