#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

TEST(File, ARuleAndAGridReplaceTheFilesOwn) {
  const std::string text = "x = 3, y = 1, rule = NoSuchRule\n3o!";
  const World world = from_text_with(text, {.rule = Rule{"HighLife"}, .grid = Grid::torus(8, 8)});
  EXPECT_EQ(rule_with_suffix(world), "B36/S23:T8,8");
  EXPECT_EQ(world.population(), 3);
}

TEST(File, TheFunctionsOfTheFirstReleaseCanStillBePassedAsValues) {
  const std::function<std::string(const World&, Format, const WarningHandler&)> write = to_text;
  const std::function<World(std::string_view, const WarningHandler&)> read = from_text;
  const auto make = &random_world;
  EXPECT_EQ(read(write(make(9, 9, 0.5, 1), Format::rle, {}), {}), make(9, 9, 0.5, 1));
}

TEST(File, AStopThrowsAndLeavesTheOlderFile) {
  const Folder folder;
  save(builtin("glider"), folder / "a.rle");
  std::stop_source source;
  source.request_stop();
  const std::stop_token stop = source.get_token();
  EXPECT_THROW(save_with(builtin("block"), folder / "a.rle", {}, stop), StoppedError);
  EXPECT_THROW(load_with(folder / "a.rle", {}, stop), StoppedError);
  EXPECT_EQ(load(folder / "a.rle"), builtin("glider"));
  EXPECT_THAT(folder.names(), ElementsAre("a.rle"));
}

}  // namespace
}  // namespace lifelab::test
