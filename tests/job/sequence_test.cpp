#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

std::vector<World> generations_of(World world, int count) {
  std::vector<World> worlds;
  for (; count >= 0; --count, world = next_generation(world)) worlds.push_back(world);
  return worlds;
}

TEST(Sequence, IsAnimatedAsTheRunThatItLists) {
  for_all(30, [](Dice& dice) {
    const World start = dice.patches(dice.pick({Grid{}, Grid::torus(20, 12)}), 10);
    std::vector<World> worlds = generations_of(start, 70);
    for (World& world : worlds) world = world.with_generation(0);
    const AnimationOptions options{
        .image = {.view = dice.pick({View::cells, View::neighbors, View::age, View::trail}),
                  .size = 64},
        .step = dice.pick({9, 67}),
        .diffs = dice.one_in(2)};
    EXPECT_TRUE(animate(worlds, AnimationFormat::html, options).image.bytes ==
                animate(start, 70, AnimationFormat::html, options).image.bytes)
        << start;
  });
}

TEST(Sequence, TheFirstDifferenceIsFound) {
  for_all(40, [](Dice& dice) {
    const World start = dice.world();
    std::vector<World> worlds = generations_of(start, 4);
    ASSERT_FALSE(first_difference(worlds));
    const auto wrong = static_cast<std::size_t>(dice.between(1, 4));
    const World expected = worlds[wrong];
    const World cell = expected.with_cells_of(World{{0, 0}});
    worlds[wrong] ^= cell;
    const auto found = first_difference(worlds);
    ASSERT_TRUE(found);
    EXPECT_EQ(found->generation, expected.generation());
    EXPECT_EQ(found->expected, expected);
    EXPECT_EQ(expected.contains({0, 0}) ? found->diff.deaths : found->diff.births, cell);
  });
}

TEST(Sequence, RefusesWhatOnlyARunCanDo) {
  const std::array leaps{shape("@@@"), run(shape("@@@"), 5)};
  const auto error = [&](const AnimationOptions& options) {
    return error_of([&] { animate(leaps, AnimationFormat::gif, options); });
  };
  EXPECT_EQ(animate(leaps, AnimationFormat::gif).last.generation(), 5);
  EXPECT_THAT(error({.image = {.view = View::age}}), HasSubstr("5 comes after 0"));
  EXPECT_THAT(error({.until_stable = true}), HasSubstr("needs a run"));
  EXPECT_THAT(error_of([] { animate({}, AnimationFormat::gif); }), HasSubstr("no worlds"));
}

}  // namespace
}  // namespace lifelab::test
