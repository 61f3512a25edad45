#include "support/text.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

namespace fs = std::filesystem;

const Info info{.name = "Ünïcode ✓ " + std::string(80, 'n'),
                .author = "Anonymous",
                .comments = {"A comment with so many words in it that it cannot stand on one line "
                             "of seventy characters.",
                             "", "https://example.org/" + std::string(120, 'x'), "x = 3, y = 3",
                             "XRLE Pos=1,1", "Generation: 7", "Position: 1,1", "rule = B2/S"}};

TEST(Writers, RoundTripWhatTheirFormatsHold) {
  for_all(60, [](Dice& dice) {
    const World world = (dice.one_in(10) ? dice.world().cropped({}) : dice.world()).with_info(info);
    for (const Format format : {Format::rle, Format::macrocell, Format::pbm}) {
      Warnings warnings;
      const World back =
          from_text(to_text(world, format, warnings.control()), {}, warnings.control());
      EXPECT_EQ(back, world) << static_cast<int>(format);
      EXPECT_EQ(back.generation(), world.generation());
      EXPECT_EQ(back.info(), info);
      EXPECT_THAT(warnings.lines, IsEmpty());
    }
    const World cells = world.on({}).with_rule({});
    EXPECT_EQ(from_text(to_text(world, Format::life106)), cells);
    EXPECT_EQ(from_text(to_text(world, Format::csv)), cells);
    const Window bounds = world.bounds().value_or(Window{});
    for (const Format format : {Format::life105, Format::cells}) {
      const World back = from_text(to_text(world, format));
      const bool is_placed = format == Format::life105 || world.grid() != Grid{};
      EXPECT_EQ(is_placed ? back : back.moved(bounds.x, bounds.y), world);
      EXPECT_EQ(back.generation(), world.generation());
      EXPECT_EQ(back.info(), info);
    }
  });
}

TEST(Writers, KeepVastPositionsAndGenerations) {
  const BigInt vast = BigInt{3} << 200;
  const World world = builtin("glider").moved(vast, -vast).with_generation(vast);
  for (const Format format : {Format::rle, Format::macrocell, Format::pbm}) {
    EXPECT_EQ(from_text(to_text(world, format)), world);
    EXPECT_EQ(from_text(to_text(world, format)).generation(), vast);
  }
  EXPECT_THAT(error_of([&] { to_text(world, Format::life106); }), HasSubstr("64-bit"));
  EXPECT_THAT(error_of([&] { to_text(world | builtin("glider")); }), HasSubstr("macrocell"));
  EXPECT_THAT(error_of([&] { to_text(world.with_generation(vast << 4000)); }), HasSubstr("limit"));
}

TEST(Writers, WriteRleInShortLines) {
  EXPECT_EQ(to_text(shape(".@.\n..@\n@@@", {-5, 7}).with_generation(3)),
            "#CXRLE Pos=-5,7 Gen=3\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
  const std::string text = to_text(random_world(300, 20, 0.2, 1).with_info(info));
  for (const std::string_view line : split(text, '\n')) EXPECT_LE(line.size(), 70);
}

TEST(Writers, WarnOfWhatAFormatLoses) {
  Warnings warnings;
  const World world = builtin("glider").with_rule(Rule{"HighLife"}).on(Grid::torus(9, 9));
  for (const Format format : {Format::cells, Format::life105, Format::life106})
    to_text(world, format, warnings.control());
  to_text(builtin("glider"), Format::csv, warnings.control());
  EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("does not keep B36/S23:T9,9")));
}

/// Its name is also that of a usual rule.
const char* const three_states = R"(@RULE Maze
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
0,1,0,2
0,2,0,1
1,0,0,0
)";

TEST(Writers, PutTheRuleFileAfterTheRuns) {
  const World world = World{{0, 0}}.with_rule(Rule{three_states}).with_state({2, 0}, 2);
  EXPECT_THAT(to_text(world), HasSubstr("rule = Maze\nA.B!\n@RULE Maze\n@TABLE\n"));
  EXPECT_EQ(from_text(to_text(world)), world);
}

TEST(Writers, LetAReaderNoticeAnyCut) {
  const World soup = random_world(70, 9, 0.05, 1).moved(-35, -4);
  for (const World& world : {soup, soup.with_rule(Rule{three_states}), World{}}) {
    for (const Format format : {Format::rle, Format::macrocell}) {
      const std::string text = to_text(world, format);
      // A file that is cut within its first line does not say who wrote it.
      const std::size_t first_line = format == Format::macrocell ? text.find("(lifelab") + 8 : 2;
      for (std::size_t size = first_line; size + 1 < text.size(); ++size)
        EXPECT_THROW(from_text(text.substr(0, size)), ParseError) << text.substr(0, size);
    }
  }
}

TEST(Writers, LetAReaderNoticeAChangedNode) {
  std::string text = to_text(builtin("glider"), Format::macrocell);
  text.replace(text.find("..*$***$"), 3, ".*.");
  EXPECT_THAT(error_of([&] { from_text(text); }), HasSubstr("damaged"));
}

TEST(Save, ChoosesTheFormatByExtension) {
  const Folder folder;
  const World soup = random_world(700, 300, 0.5, 1);
  for (const char* name :
       {"a.rle", "a.CELLS", "a.lif", "a.mc", "a.pbm", "a.csv", "a.rle.gz", "a.pbm.gz"}) {
    save(soup, folder / name);
    EXPECT_EQ(load(folder / name), soup) << name;
  }
  EXPECT_TRUE(read_file(folder / "a.lif").starts_with("#Life 1.06\n"));
  EXPECT_TRUE(read_file(folder / "a.rle.gz").starts_with("\x1F\x8B"));
  EXPECT_THAT(error_of([&] { save(soup, folder / "a.doc"); }), HasSubstr("extension"));
  EXPECT_THROW(save(soup, folder / "missing/a.rle"), FileError);
  EXPECT_THROW(load(folder / "missing.rle"), FileError);
}

TEST(Save, LeavesTheOldFileAfterAFailure) {
  const Folder folder;
  write_file(folder / "a.cells", "old");
  EXPECT_THROW(save(World{{0, 0}, {1'000'000'000, 1'000'000'000}}, folder / "a.cells"), Error);
  EXPECT_EQ(read_file(folder / "a.cells"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("a.cells"));
}

#ifndef _WIN32  // there links need a privilege, and permissions are the folder's
TEST(Save, FollowsALinkAndKeepsPermissions) {
  const Folder folder;
  write_file(folder / "real.rle", "old");
  fs::permissions(folder / "real.rle", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real.rle", folder / "link.rle");
  save(builtin("glider"), folder / "link.rle");
  EXPECT_TRUE(fs::is_symlink(folder / "link.rle"));
  EXPECT_EQ(load(folder / "real.rle"), builtin("glider"));
  EXPECT_EQ(fs::status(folder / "real.rle").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}
#endif

}  // namespace
}  // namespace lifelab::test
