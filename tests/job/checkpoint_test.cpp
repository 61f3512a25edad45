#include "job/checkpoint.hpp"

#include <lifelab/stability.hpp>

#include "analysis/settling.hpp"
#include "job/stability_checkpoint.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

TEST(Checkpoint, GivesBackWhatWasSaved) {
  for (const World& start :
       {builtin("acorn"), random_world(90, 70, 0.5, 1).on(Grid::torus(90, 70))}) {
    const Folder folder;
    Checkpoint first{folder / "run"};
    EXPECT_EQ(first.resume(start, 500), start);
    EXPECT_EQ(load(folder / "run"), start);
    first.save(run(start, 123));

    // The same cells from another format are the same work.
    const World resumed =
        Checkpoint{folder / "run"}.resume(from_text(to_text(start, Format::macrocell)), 500);
    EXPECT_EQ(resumed, run(start, 123));
    EXPECT_EQ(resumed.generation(), 123);
    EXPECT_EQ(resumed.info(), start.info());
  }
}

TEST(Checkpoint, RefusesOtherWorkAndLeavesTheFile) {
  const Folder folder;
  const World glider = builtin("glider");
  Checkpoint checkpoint{folder / "run"};
  checkpoint.resume(glider, 100);
  checkpoint.save(run(glider, 40));
  const std::string saved = read_file(folder / "run");
  const auto refusal = [&](const World& start, int last) {
    return error_of([&] { Checkpoint{folder / "run"}.resume(start, last); });
  };
  for (const World& other :
       {glider.rotated(), glider.moved(1, 0), glider.with_rule(Rule{"HighLife"}),
        glider.on(Grid::torus(50, 50)), glider.with_generation(1)}) {
    EXPECT_THAT(refusal(other, 100), HasSubstr("another pattern"));
  }
  EXPECT_THAT(refusal(glider, 39), HasSubstr("past the 39"));
  EXPECT_EQ(read_file(folder / "run"), saved);

  write_file(folder / "run", saved.substr(0, saved.rfind('\n', saved.size() - 2) + 1));
  EXPECT_THAT(refusal(glider, 100), HasSubstr("cut short"));
  write_file(folder / "run", "bo$2bo$3o!");
  EXPECT_THAT(refusal(glider, 100), HasSubstr("not a checkpoint"));
}

TEST(Checkpoint, RefusesOtherCellsWithTheSamePopulationAndBounds) {
  const Folder folder;
  const World glider = builtin("glider");
  Checkpoint{folder / "run"}.resume(glider, 100);
  const std::string seal = "#C " + load(folder / "run").info().comments.back() + "\n";
  write_file(folder / "run", to_text(glider.rotated(), Format::macrocell) + seal);
  EXPECT_THAT(error_of([&] { Checkpoint{folder / "run"}.resume(glider, 100); }),
              HasSubstr("damaged"));
}

TEST(Checkpoint, IsCheckedAgainstItsSealUnderAnotherRule) {
  for (const std::string rule : {"LifeHistory", "345/2/4", "WireWorld"}) {
    const Folder folder;
    const World start = from_text("x = 3, y = 1, rule = " + rule + "\nACA!");
    Checkpoint{folder / "run"}.resume(start, 100);
    const LoadOptions other{.rule = Rule{"/2/9"}};
    EXPECT_EQ(load(folder / "run", other).population(), 3) << rule;
    std::string text = read_file(folder / "run");
    write_file(folder / "run", text.insert(text.find("#C "), "#G 5\n"));
    EXPECT_THAT(error_of([&] { load(folder / "run", other); }), HasSubstr("seal")) << rule;
  }
}

TEST(Checkpoint, ShortSittingsFindTheFirstStableGeneration) {
  for (const Grid& grid : {Grid::plane(), Grid::box(300, 300)}) {
    const Folder folder;
    const World start = builtin("r-pentomino").on(grid);
    const World latest = run(start, 3000);
    std::optional<World> stable;
    int sittings = 0;
    for (; !stable && sittings < 100; ++sittings) {
      StabilityCheckpoint search{Checkpoint{folder / "run"}, start, {}, 0};
      // A sitting has time for about 200 generations of the search.
      std::stop_source source;
      AnalysisContext context{{}, {source.get_token()}};
      std::optional<BigInt> first;
      context.set_step_limit([&](const World& unstable) {
        if (!first) first = unstable.generation();
        if (unstable.generation() > *first + 200) source.request_stop();
        return search.next_step(unstable);
      });
      Settling settling{search.known_until(latest), {.limit = 10'000}, context};
      settling.search();
      if (settling.is_stable()) stable = settling.world();
      search.save();
    }
    ASSERT_TRUE(stable);
    EXPECT_GT(sittings, 2);
    EXPECT_EQ(stable->generation(), run_until_stable(start).world.generation());
  }
}

}  // namespace
}  // namespace lifelab::test
