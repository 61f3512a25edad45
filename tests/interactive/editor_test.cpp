#include "interactive/editor.hpp"

#include "interactive/footprint.hpp"
#include "interactive/settled.hpp"
#include "testing/dice.hpp"

namespace lifelab::test {
namespace {

TEST(Editor, DrawsUnbrokenLinesAndUndoesAGestureAsOne) {
  Editor editor{{}, {}, nothing};
  editor.begin_gesture();
  editor.draw({0, 0}, {4, 0}, 1);
  editor.draw({4, 0}, {2, 2}, 1);
  editor.end_gesture();
  const World drawn = shape("@@@@@\n...@.\n..@..");
  EXPECT_EQ(editor.world(), drawn);
  editor.draw({1, 0}, {1, 0}, 0);
  editor.undo();
  EXPECT_EQ(editor.world(), drawn);
  editor.undo();
  EXPECT_TRUE(editor.world().empty());
  EXPECT_FALSE(editor.can_undo());
  editor.redo();
  EXPECT_EQ(editor.world(), drawn);
}

TEST(Editor, WatchingAnEarlierRevisionKeepsTheLaterOnes) {
  Editor editor{builtin("glider"), {}, nothing};
  editor.draw({9, 9}, {9, 9}, 1);
  const World drawn = editor.world();
  editor.undo();
  editor.player().step();
  settled(editor.player());
  editor.undo();
  EXPECT_EQ(editor.world(), builtin("glider"));
  editor.redo();
  EXPECT_EQ(editor.world(), drawn);
}

TEST(Editor, UndoAndRedoKeepAPasteApartFromTheCellsUnderIt) {
  const World block = builtin("block");
  const World glider = builtin("glider");
  Editor editor{block, {}, nothing};
  editor.stamp(glider, {1, 1});
  editor.move({1, 0});
  editor.undo();
  EXPECT_EQ(editor.selected(), glider);
  editor.redo();
  EXPECT_EQ(editor.selected(), glider.moved(1, 0));
  editor.player().step();
  settled(editor.player());
  editor.undo();
  editor.undo();
  editor.move({10, 0});
  EXPECT_EQ(editor.world(), block | glider.moved(10, 0));
}

TEST(Editor, WhatChangesNoCellKeepsTheRunAndWhatCanBeRedone) {
  const std::vector<std::function<void(Editor&)>> attempts{
      [](Editor& editor) {
        editor.draw({50, 50}, {50, 50}, 0);
      },
      [](Editor& editor) { editor.set_rule({}, {}, {}); },
      [](Editor& editor) { EXPECT_THROW(editor.set_rule({}, Grid::box(1, 1), {}), Error); },
      [](Editor& editor) { EXPECT_THROW(editor.fill(2, 1), Error); },
      [](Editor& editor) {
        editor.stamp(builtin("block"), {1, 1});
      },
      [](Editor& editor) { editor.flip(Axis::x); },
      [](Editor& editor) {
        editor.select({20, 20, 3, 3});
        editor.move({1, 0});
        editor.clear();
      },
      [](Editor& editor) {
        editor.begin_gesture();
        editor.move({5, 0});
        editor.move({-5, 0});
        editor.end_gesture();
      }};
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    SCOPED_TRACE(i);
    Editor editor{builtin("block"), {}, nothing};
    editor.draw({9, 9}, {9, 9}, 1);
    const World drawn = editor.world();
    editor.undo();
    editor.player().step();
    settled(editor.player());
    editor.select({0, 0, 2, 2});
    attempts[i](editor);
    EXPECT_EQ(editor.player().playback().start.generation(), 0);
    editor.redo();
    EXPECT_EQ(editor.world(), drawn);
  }
}

TEST(Editor, OpeningTheSameCellsMakesAnotherWorld) {
  Editor editor{World{}, {}, nothing};
  editor.draw({0, 0}, {2, 0}, 1);
  const World drawing = editor.world();
  editor.open(drawing);
  editor.draw({9, 9}, {9, 9}, 1);
  EXPECT_EQ(editor.history().edited_starts(),
            (std::map<int, World>{{0, drawing}, {1, editor.world()}}));
}

TEST(Editor, AnEditAfterARunLeavesTheDrawingAndScribblesDoNotPileUp) {
  Editor editor{World{}, {}, nothing, Ticking::by_caller};
  editor.draw({0, 0}, {2, 0}, 1);
  const World drawing = editor.world();
  for (int scribble = 1; scribble <= 3; ++scribble) {
    editor.player().step();
    while (editor.player().tick()) continue;
    editor.player().play();
    editor.begin_gesture();
    editor.player().pause();
    editor.draw({9 * scribble, 9}, {9 * scribble, 9}, 1);
    editor.end_gesture();
  }
  EXPECT_EQ(editor.history().edited_starts(),
            (std::map<int, World>{{0, drawing}, {1, editor.world()}}));
}

TEST(Editor, WhatIsRefusedDoesNotPause) {
  Editor editor{builtin("glider"), {}, nothing};
  editor.player().play();
  EXPECT_THROW(editor.set_rule({}, Grid::box(1, 1), {}), Error);
  editor.redo();
  EXPECT_TRUE(editor.player().playback().is_playing);
}

TEST(Editor, AnotherPatternStepsBySingleGenerations) {
  Editor editor{builtin("glider"), {}, nothing};
  editor.player().set_speed(Speed::at_level(10));
  editor.set_rule(Rule{"HighLife"}, {}, {});
  EXPECT_EQ(editor.player().playback().speed.step, 1024);
  editor.open(builtin("acorn"));
  editor.player().step();
  EXPECT_EQ(settled(editor.player()).world.generation(), 1);
}

TEST(Editor, EditsBeyond64Bits) {
  const BigInt far = BigInt{1} << 90;
  Editor editor{builtin("glider").moved(far, -far), {}, nothing};
  editor.draw({far, -far}, {far, -far}, 1);
  EXPECT_EQ(editor.world().moved(-far, far), builtin("glider").with_cell({0, 0}));
}

TEST(Editor, TurnsAndFlipsASelectionAsAWhole) {
  for_all(40, [](Dice& dice) {
    const World start = random_world(30, 30, 0.2, dice.bits());
    const Window window{dice.between(0, 9), dice.between(0, 9), dice.between(1, 20),
                        dice.between(1, 20)};
    const auto [x, y, width, height] = window;
    Editor editor{start, {}, nothing};
    editor.select(window);
    editor.rotate();
    const Window turned = *editor.selection();
    CellSet expected = set_of(start - start.cropped(window));
    for (const Cell& cell : start.cropped(window)) {
      expected.insert(
          {(turned.x + y + height - 1 - cell.y).to_int64(), (turned.y + cell.x - x).to_int64()});
    }
    ASSERT_EQ(set_of(editor.world()), expected);
    // Half a turn and both flips cancel, and what the selection passed over is still there.
    editor.rotate();
    editor.move({7, -3});
    editor.flip(Axis::x);
    editor.flip(Axis::y);
    editor.move({-7, 3});
    ASSERT_EQ(editor.world(), start);
    ASSERT_EQ(editor.selection(), window);
  });
}

TEST(Editor, KeepsCellsOnTheGrid) {
  const World empty = World{}.on(Grid::box(6, 4));
  Editor editor{empty, {}, nothing};
  editor.draw({-9, 0}, {9, 0}, 1);
  EXPECT_EQ(editor.world().bounds(), (Window{-3, 0, 6, 1}));
  editor.select({-50, -50, 100, 100});
  EXPECT_EQ(editor.selection(), empty.grid().window());
  const World before = editor.world();
  EXPECT_THAT(error_of([&] { editor.rotate(); }), HasSubstr("the grid is only 4"));
  EXPECT_THAT(error_of([&] { editor.stamp(builtin("pulsar"), {}); }), HasSubstr("13 wide"));
  EXPECT_EQ(editor.world(), before);
  editor.clear();
  editor.stamp(builtin("glider"), {100, 100});
  EXPECT_EQ(editor.world().bounds(), (Window{0, -1, 3, 3}));
  editor.move({-100, 0});
  EXPECT_EQ(editor.world().bounds(), (Window{-3, -1, 3, 3}));
}

TEST(Editor, FillsASelectionAndNothingElse) {
  Editor editor{builtin("block").moved(-5, 0) | builtin("block"), {}, nothing};
  EXPECT_EQ(error_of([&] { editor.fill(0.3, 7); }), "nothing is selected");
  editor.select({0, 0, 20, 10});
  editor.fill(0.3, 7);
  EXPECT_EQ(editor.world(), builtin("block").moved(-5, 0) | random_world(20, 10, 0.3, 7));
  editor.select({0, 0, 1 << 20, 1 << 20});
  EXPECT_THAT(error_of([&] { editor.fill(0.3, 7); }), HasSubstr("too large"));
}

TEST(Editor, UndoesARunAndThenTheEditBeforeIt) {
  const World acorn = builtin("acorn");
  Editor editor{acorn, {}, nothing};
  editor.player().go_to(100);
  settled(editor.player());
  editor.set_rule(Rule{"HighLife"}, {}, {});
  editor.player().go_to(0);
  EXPECT_EQ(settled(editor.player()).world.generation(), 100);
  editor.player().go_to(150);
  settled(editor.player());
  editor.undo();
  EXPECT_EQ(editor.world(), run(acorn, 100).with_rule(Rule{"HighLife"}));
  editor.undo();
  editor.player().step_back();
  EXPECT_EQ(settled(editor.player()).world, run(acorn, 99));
}

TEST(UndoHistory, ForgetsTheMiddleToStayWithinItsBudget) {
  const auto soup = [](int seed) { return random_world(256, 256, 0.5, seed); };
  const double budget = 5.5 * footprint(soup(0));
  UndoHistory history{{soup(0), soup(0)}, budget};
  for (int seed = 1; seed <= 20; ++seed) {
    const World world = soup(seed);
    history.push({world, world});
    ASSERT_LE(history.bytes(), budget);
  }
  for (const int seed : {19, 18, 17, 16, 0}) {
    history.undo();
    EXPECT_EQ(history.current().world, soup(seed));
  }
}

TEST(UndoHistory, ChargesASmallEditLittle) {
  World world = random_world(1024, 1024, 0.5, 1);
  UndoHistory history{{world, world}, 2 * footprint(world)};
  for (int x = 0; x < 100; ++x) {
    world ^= World{{10 * x, 500}};
    history.push({world, world});
  }
  int undone = 0;
  for (; history.can_undo(); ++undone) history.undo();
  EXPECT_EQ(undone, 100);
}

}  // namespace
}  // namespace lifelab::test
