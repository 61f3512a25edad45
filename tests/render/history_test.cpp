#include <map>

#include "render/framing.hpp"
#include "render/raster/raster.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

/// The age of every cell that has been live; 0 if it no longer is.
std::map<Cell, int> ages_after(const World& start, int generations) {
  std::map<Cell, int> ages;
  Simulation simulation{start};
  for (int done = 0; done <= generations; ++done, simulation.advance(1)) {
    const CellSet live = set_of(simulation.world());
    for (auto& [cell, age] : ages) age = live.contains(cell) ? age : 0;
    for (const Cell& cell : live) ++ages[cell];
  }
  return ages;
}

CellSet at_least(const std::map<Cell, int>& ages, int least) {
  CellSet cells;
  for (const auto& [cell, age] : ages) {
    if (age >= least) cells.insert(cell);
  }
  return cells;
}

TEST(History, KnowsEachAgeAndTheTrailHoweverTheRunIsDivided) {
  for_all(20, [](Dice& dice) {
    const Grid grid = dice.one_in(3) ? Grid{} : dice.grid(20);
    const World start =
        dice.patches(grid, 12).with_rule(grid.is_finite() && dice.one_in(2) ? dice.rule() : Rule{});
    const auto first = static_cast<int>(dice.between(0, 80));
    const auto second = static_cast<int>(dice.between(0, 80));
    const auto history = [&](View view) {
      return run_with_history(run_with_history({start, view}, first), second);
    };
    const auto ages = ages_after(start, first + second);
    const History aged = history(View::age);
    for (int age = 1; age <= History::greatest_age; ++age)
      ASSERT_EQ(set_of(aged.aged(age)), at_least(ages, age)) << start << " age " << age;
    EXPECT_EQ(set_of(history(View::trail).trail()), at_least(ages, 0)) << start;
  });
}

TEST(History, IsDrawnInText) {
  const auto after = [](const World& world, View view, const BigInt& generations) {
    return picture(run_with_history({world, view}, generations));
  };
  EXPECT_EQ(after(shape("@@@"), View::age, 8), "1 9 1");
  EXPECT_EQ(after(shape("@@@"), View::age, BigInt{1} << 80), "1 @ 1");
  EXPECT_EQ(after(shape("@@@"), View::trail, 2), ". - .\n@ @ @\n. - .");
  EXPECT_EQ(after(shape("@@"), View::trail, 1), "- -");
  EXPECT_EQ(picture(shape("@.@"), View::age), "1 . 1");
}

TEST(History, ZoomedOutTheOldestCellAndTheLiveOnesShow) {
  const World start = shape("@@@") | shape("@", {70, 0}) | builtin("glider").moved(140, 0);
  const Window window{0, -8, 256, 64};
  EXPECT_EQ(zoomed_picture(run_with_history({start, View::age}, 6), window, 6), "7 . 4 .");
  EXPECT_EQ(zoomed_picture(run_with_history({start, View::trail}, 6), window, 6), "@ - @ .");
}

TEST(History, RefusesWhatItCannotKnow) {
  History history{shape("@@@"), View::age};
  EXPECT_THAT(error_of([&] { history.add(run(history.world(), 2)); }),
              HasSubstr("2 comes after 0"));
  EXPECT_THAT(error_of([&] { return history.trail(); }), HasSubstr("does not record the trail"));
  EXPECT_THAT(error_of([&] { return history.aged(65); }), HasSubstr("from 1 to 64"));
  EXPECT_THAT(error_of([&] { picture(history, {.view = View::trail}); }),
              HasSubstr("only in the age view"));
  EXPECT_THAT(error_of([&] {
                run_with_history({World{}, View::trail}, 100'001);
              }),
              HasSubstr("limit of 100000"));
  EXPECT_THAT(error_of([&] { animate(World{}, 1, AnimationFormat::gif, {.past = history}); }),
              HasSubstr("the past must"));
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_THROW(run_with_history(history, 5, {}, {stopped.get_token()}), StoppedError);
}

}  // namespace
}  // namespace lifelab::test
