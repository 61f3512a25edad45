#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

TEST(CheckpointedRun, GoesOnAfterAStop) {
  const Folder folder;
  const World start = builtin("acorn");
  const CheckpointedRunOptions options{.checkpoint = folder / "run"};
  std::stop_source source;
  CheckpointedRun first{start, 3000, options};
  EXPECT_EQ(first.advance(700), 700);
  source.request_stop();
  first.finish({source.get_token()});
  EXPECT_TRUE(first.has_saved_progress());

  CheckpointedRun second{start, 3000, options};
  EXPECT_EQ(second.done(), 700);
  EXPECT_EQ(second.advance(9999, {.on_progress =
                                      [](const Progress& progress) {
                                        EXPECT_GE(progress.done, 700);
                                        EXPECT_EQ(progress.total, 3000);
                                      }}),
            2300);
  EXPECT_EQ(second.simulation().world(), run(start, 3000));
  EXPECT_EQ(load(folder / "run"), run(start, 3000));
}

TEST(CheckpointedRun, SavesWhenItsCallerThrows) {
  const Folder folder;
  CheckpointedRun doomed{builtin("acorn"), 3000, {.checkpoint = folder / "run"}};
  doomed.advance(50);
  EXPECT_EQ(error_of([&] {
              doomed.finish({.on_progress = [](const Progress&) { throw Error("enough"); }});
            }),
            "enough");
  EXPECT_GE(load(folder / "run").generation(), 50);
}

TEST(CheckpointedRun, FindsALifespanThatItsCheckpointIsPast) {
  const Folder folder;
  CheckpointedRun{builtin("r-pentomino"), 2000, {.checkpoint = folder / "run"}}.finish();
  CheckpointedRun search{
      builtin("r-pentomino"), 9000, {.checkpoint = folder / "run", .until_stable = true}};
  search.finish();
  EXPECT_EQ(search.done(), 1103);
  EXPECT_EQ(search.period(), 2);
  EXPECT_THAT(folder.names(), ElementsAre("run"));
}

}  // namespace
}  // namespace lifelab::test
