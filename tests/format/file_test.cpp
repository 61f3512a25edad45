#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

TEST(File, ARuleAndAGridReplaceTheFilesOwn) {
  const std::string text = "x = 3, y = 1, rule = NoSuchRule\n3o!";
  const World world = from_text(text, {.rule = Rule{"HighLife"}, .grid = Grid::torus(8, 8)});
  EXPECT_EQ(rule_with_suffix(world), "B36/S23:T8,8");
  EXPECT_EQ(world.population(), 3);
}

TEST(File, AStopThrowsAndLeavesTheOlderFile) {
  const Folder folder;
  save(builtin("glider"), folder / "a.rle");
  std::stop_source source;
  source.request_stop();
  const Control stop{source.get_token()};
  EXPECT_THROW(save(builtin("block"), folder / "a.rle", {}, stop), StoppedError);
  EXPECT_THROW(load(folder / "a.rle", {}, stop), StoppedError);
  EXPECT_EQ(load(folder / "a.rle"), builtin("glider"));
  EXPECT_THAT(folder.names(), ElementsAre("a.rle"));
}

}  // namespace
}  // namespace lifelab::test
