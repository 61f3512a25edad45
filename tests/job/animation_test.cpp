#include <cmath>

#include <lifelab/lifelab.hpp>

#include "support/big_math.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

Animation gif(const World& world, const BigInt& generations, AnimationOptions options = {}) {
  options.image.size = 64;
  return animate(world, generations, AnimationFormat::gif, options);
}

TEST(Animation, HasAFrameForEachStepAndForTheEnd) {
  const World glider = builtin("glider").with_generation(100);
  EXPECT_EQ(gif(glider, 0).frames, 1);
  EXPECT_EQ(gif(glider, 4, {.diffs = true}).frames, 9);
  const Animation skipping = gif(glider, 10, {.step = 4});
  EXPECT_EQ(skipping.frames, 4);
  EXPECT_EQ(skipping.last.generation(), 110);
}

TEST(Animation, FollowsASpaceshipForEver) {
  const BigInt far = power_of_two(100);
  EXPECT_EQ(gif(builtin("glider"), 40).image.window, (Window{0, 0, 13, 13}));
  EXPECT_LE(gif(builtin("glider"), 40, {.follow = true}).image.window.width, 4);
  EXPECT_EQ(gif(builtin("glider"), far, {.step = far / 8, .follow = true}).image.window,
            (Window{0, 0, 3, 3}));
  EXPECT_EQ(gif(World{}, 3, {.follow = true}).frames, 4);
}

TEST(Animation, AStopKeepsTheFramesThatWereDrawn) {
  const Folder folder;
  const auto stopped_at = [&](int generation) {
    std::stop_source source;
    return save_animation(builtin("blinker"), 100, folder / "a.gif", {},
                          {source.get_token(), [&](const Progress& progress) {
                             if (progress.done >= generation) source.request_stop();
                           }});
  };
  EXPECT_EQ(stopped_at(10).frames, 0);  // while it looks for the window
  EXPECT_THAT(folder.names(), IsEmpty());
  const Animation part = stopped_at(60);
  EXPECT_NEAR(static_cast<double>(part.frames), 20, 1);
  EXPECT_EQ(part.last.generation(), part.frames - 1);
  EXPECT_EQ(read_file(folder / "a.gif"), part.image.bytes);
}

TEST(Animation, BadOptionsAreRefused) {
  const auto refusal = [](const BigInt& generations, const AnimationOptions& options) {
    return error_of([&] { gif(builtin("glider"), generations, options); });
  };
  EXPECT_THAT(refusal(-1, {}), HasSubstr("only forward"));
  EXPECT_THAT(refusal(1, {.step = 0}), HasSubstr("step"));
  EXPECT_THAT(refusal(1, {.pause = std::nan("")}), HasSubstr("pause"));
  EXPECT_THAT(refusal(1, {.image = {.view = View::diff}, .diffs = true}), HasSubstr("diffs"));
}

TEST(Series, HoldsTruePopulationsFromFirstToLast) {
  const World gun = builtin("gosper-gun").with_generation(7);
  for (const bool logarithmic : {false, true}) {
    const BigInt generations = power_of_two(34) + 3;
    const auto series = population_series(gun, generations, {.logarithmic = logarithmic});
    ASSERT_THAT(series, testing::SizeIs(testing::AllOf(testing::Ge(400), testing::Le(1001))));
    EXPECT_EQ(series.front(), (Sample{7, 36}));
    EXPECT_EQ(series[1].generation == 8, logarithmic);
    EXPECT_EQ(series.back().generation, generations + 7);
    for (const Sample& sample : {series[100], series.back()})
      EXPECT_EQ(sample.population, run(gun, sample.generation - 7).population());
  }
  EXPECT_THAT(population_series(builtin("diehard"), 130, {.step = 100}),
              ElementsAre(Sample{0, 7}, Sample{100, 23}, Sample{130, 0}));
}

}  // namespace
}  // namespace lifelab::test
