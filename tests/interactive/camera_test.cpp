#include "interactive/camera.hpp"

#include "testing/dice.hpp"
#include "testing/helpers.hpp"
#include "world/window.hpp"

namespace lifelab::test {
namespace {

using namespace interactive;

Pixel any_pixel(Dice& dice, const Pixel& low, const Pixel& high) {
  return {static_cast<int>(dice.between(low.x, high.x)),
          static_cast<int>(dice.between(low.y, high.y))};
}

Camera any_camera(Dice& dice) { return {{1, 2, 3, 4, 6, 48}, any_pixel(dice, {8, 8}, {900, 700})}; }

Window any_window(Dice& dice) {
  const auto place = [&] { return BigInt{dice.between(-999, 999)} << dice.pick({0, 53, 90}); };
  const auto length = [&] { return BigInt{dice.between(1, 999)} << dice.pick({0, 0, 7, 70}); };
  return {place(), place(), length(), length()};
}

TEST(Camera, ShowsAllOfAWindowThatItIsFittedTo) {
  for_all(300, [](Dice& dice) {
    Camera camera = any_camera(dice);
    const Window window = any_window(dice);
    camera.fit(window, 48);
    if (dice.one_in(2)) camera.resize(any_camera(dice).screen());
    const Pixel last{camera.screen().x - 1, camera.screen().y - 1};
    ASSERT_TRUE(encloses(camera.viewport().between({}, last), window));
    ASSERT_EQ(camera.viewport().between({}, last), camera.viewport().window);
  });
}

TEST(Camera, KeepsTheCellUnderThePointerAsItZoomsAndPans) {
  for_all(300, [](Dice& dice) {
    Camera camera = any_camera(dice);
    camera.fit(any_window(dice), 4);
    const Pixel pointer = any_pixel(dice, {}, {7, 7});
    const Window mark = camera.viewport().between(pointer, pointer);
    const Pixel distance = any_pixel(dice, {-500, -500}, {500, 500});
    camera.pan(distance);
    const Pixel moved{pointer.x - distance.x, pointer.y - distance.y};
    ASSERT_EQ(camera.viewport().between(moved, moved), mark);
    camera.zoom(1, moved);
    ASSERT_TRUE(encloses(mark, camera.viewport().between(moved, moved)));
  });
}

TEST(Camera, OutlinesTheMarksOfAWindow) {
  Camera camera{{1, 8}, {80, 80}};
  const BigInt far = BigInt{1} << 80;
  camera.fit({far, -far, 10, 10}, 8);
  EXPECT_EQ(camera.viewport().outline({far + 1, -far + 2, 3, 1}),
            std::pair(Pixel{8, 16}, Pixel{32, 24}));
  EXPECT_LT(camera.viewport().outline({0, 0, 1, 1}).second.x, 0);
}

TEST(Camera, FollowsUntilTheUserLooksElsewhere) {
  Camera camera{{1, 2, 4}, {160, 88}};
  camera.fit(overview_of(builtin("gosper-gun")), 4);
  camera.set_following(true);
  for (const BigInt& generation : {BigInt{100}, BigInt{5000}, BigInt{1} << 70}) {
    const World world = run(builtin("gosper-gun"), generation);
    camera.track(world);
    EXPECT_TRUE(encloses(camera.viewport().window, *world.bounds()));
  }
  camera.pan({1, 0});
  EXPECT_FALSE(camera.is_following());
}

TEST(Camera, LooksAtAGridOnlyIfItsCellsWouldNotBeLostInIt) {
  EXPECT_EQ(overview_of(builtin("block").on(Grid::box(30, 20))), (Window{-15, -10, 30, 20}));
  EXPECT_EQ(overview_of(builtin("block").on(Grid::box(30000, 20000))), (Window{-2, -2, 6, 6}));
}

}  // namespace
}  // namespace lifelab::test
