#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

/// Checks the recipe against its own comment, and returns its number of gliders.
std::int64_t gliders_for(const World& target, const SynthesisOptions& options = {}) {
  const World recipe = synthesize(target, options).value();
  const std::string& comment = recipe.info().comments.at(0);
  const int generations = std::stoi(comment.substr(comment.rfind(' ')));
  EXPECT_EQ(run(recipe, generations), target);
  const SynthesisCheck check = check_synthesis(recipe);
  EXPECT_EQ(check.from_afar, true);
  EXPECT_EQ(recipe.population(), 5 * check.gliders);
  return check.gliders;
}

TEST(Synthesis, UsesTheFewestGliders) {
  EXPECT_EQ(gliders_for(builtin("glider").rotated()), 1);
  for (const char* name : {"block", "eater", "honey farm", "pi-heptomino"})
    EXPECT_EQ(gliders_for(builtin(name)), 2) << name;
  for (const char* name : {"pentadecathlon", "pulsar", "ship", "tub", "lwss"})
    EXPECT_EQ(gliders_for(builtin(name)), 3) << name;
}

TEST(Synthesis, MakesTheTargetInItsPlacePhaseAndRule) {
  EXPECT_EQ(gliders_for(run(builtin("toad").rotated().moved(BigInt{1} << 70, -7), 1)), 3);
  EXPECT_EQ(gliders_for(builtin("boat").with_rule(Rule{"B38/S23"})), 2);
}

TEST(Synthesis, DoesNotDependOnTheThreads) {
  EXPECT_EQ(synthesize(builtin("barge"), {.threads = 1}).value(),
            synthesize(builtin("barge"), {.threads = 5}).value());
}

TEST(Synthesis, EndsWithNoneOrAStopOrAnError) {
  EXPECT_EQ(synthesize(builtin("tub"), {.gliders = 2}), std::nullopt);
  std::stop_source source;
  const Control control{source.get_token(), [&](const Progress& progress) {
                          if (progress.total != 0) source.request_stop();
                        }};
  EXPECT_THROW(synthesize(builtin("gosper-gun"), {.gliders = 4}, control), StoppedError);
  EXPECT_THAT(error_of([] { synthesize({}); }), HasSubstr("1 to 10,000 cells"));
  EXPECT_THAT(error_of([] { synthesize(builtin("tub"), {.gliders = 5}); }), HasSubstr("1 to 4"));
  EXPECT_THAT(error_of([] { synthesize(builtin("tub").with_rule(Rule{"B2/S"})); }),
              HasSubstr("with the glider"));
}

TEST(SynthesisCheck, NamesWhatIsInTheWay) {
  const World glider = builtin("glider");
  const SynthesisCheck clear = check_synthesis(glider | builtin("block").moved(20, 20));
  EXPECT_EQ(clear.gliders, 1);
  EXPECT_EQ(clear.others.at(0).name, "block");
  EXPECT_EQ(clear.from_afar, true);
  const SynthesisCheck blocked = check_synthesis(glider | builtin("block").moved(-9000, -9000));
  EXPECT_EQ(blocked.from_afar, false);
  EXPECT_THAT(blocked.obstacle, testing::AllOf(HasSubstr("glider"), HasSubstr("block")));
}

TEST(SynthesisCheck, JudgesASeparatePartAlone) {
  const World recipe = synthesize(builtin("pond")).value();
  const Cell on_a_lane = *rewind(recipe, 400).begin();
  const SynthesisCheck check =
      check_synthesis(recipe | builtin("block").moved(on_a_lane.x, on_a_lane.y));
  EXPECT_EQ(check.from_afar, false);
  ASSERT_EQ(check.parts.size(), 1);
  EXPECT_EQ(check.parts[0].from_afar, true);
  EXPECT_EQ(check.parts[0].world, recipe);
  EXPECT_EQ(check.parts[0].makes.objects.at(0).name, "pond");
}

TEST(SynthesisCheck, IgnoresMarksButNotLooseCells) {
  const World recipe = synthesize(builtin("pond")).value();
  const SynthesisCheck marked =
      check_synthesis(recipe.with_rule(Rule{"LifeHistory"}).with_state({40, 0}, 4));
  EXPECT_EQ(marked.from_afar, true);
  EXPECT_EQ(marked.makes.objects.at(0).name, "pond");
  const SynthesisCheck loose = check_synthesis(recipe.with_cell({90, 0}));
  EXPECT_EQ(loose.gliders, 2);
  EXPECT_EQ(loose.loose_cells, 1);
  EXPECT_EQ(loose.from_afar, std::nullopt);
}

}  // namespace
}  // namespace lifelab::test
