// A file reads as its author meant it, or is refused with the cause.
#include <lifelab/rule_and_grid.hpp>
#include <lifelab/serialize.hpp>

#include "support/text.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string replaced(const std::string& text, char from, const std::string& to) {
  std::string result;
  for (const char c : text) result += c == from ? to : std::string{c};
  return result;
}

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(Readers, ReadTheSampleInputs) {
  const std::string table = read_file(TEST_DATA "/inputs-expected.tsv");
  int files = 0;
  for (const std::string_view row : split(table, '\n')) {
    const auto fields = split(row, '\t');
    if (fields.size() != 4 || fields[0] == "file") continue;
    ++files;
    const std::string path = TEST_DATA "/inputs/" + std::string{fields[0]};
    if (fields[1] == "refused") {
      EXPECT_THROW(load(path), ParseError) << path;
      continue;
    }
    CellSet cells;
    for (const std::string_view pair : words_of(fields[3])) {
      cells.insert(
          {BigInt{split(pair, ',')[0]}.to_int64(), BigInt{split(pair, ',')[1]}.to_int64()});
    }
    // For a History file, the table gives the rule and the cells without the marks.
    const bool has_marks = load(path).rule() == Rule{"LifeHistory"};
    EXPECT_EQ(has_marks, fields[0] == "life-history.rle");
    const World world = has_marks ? load(path).with_rule({}) : load(path);
    EXPECT_EQ(set_of(world), cells) << path;
    EXPECT_EQ(rule_with_suffix(world), fields[2]) << path;
  }
  EXPECT_EQ(files, 53);
}

TEST(Readers, NameTheCauseForTheSampleInputs) {
  for (const auto& [file, cause] :
       Pairs{{"empty-file.rle", "empty"},
             {"web-page.rle", "HTML"},
             {"cut-short.rle", "line 2: the line ends in a count"},
             {"cut-short.rle.gz", "gzip stream ends early"},
             {"bad-rule.rle", "9 neighbors"},
             {"too-wide-for-torus.rle", "12 wide but the grid is only 10"},
             {"half-a-pair-106.lif", "line 3: the line has one number"},
             {"forward-reference.mc", "line 3: the line refers to node 7"},
             {"endless-run.rle", "limit"}}) {
    const std::string path = TEST_DATA "/inputs/" + file;
    EXPECT_THAT(error_of([&] { load(path); }),
                testing::AllOf(testing::StartsWith(path), HasSubstr(cause)));
  }
}

TEST(Readers, SeeThroughWhatEditorsAndMailDo) {
  const World gun = builtin("gosper-gun");
  for (const Format format : {Format::rle, Format::cells, Format::life105, Format::life106,
                              Format::macrocell, Format::csv}) {
    const std::string clean = to_text(gun, format);
    for (const std::string& untidy :
         {replaced(clean, '\n', "\r\n"), replaced(clean, '\n', "\r"),
          replaced(clean, '\n', "\r\r\n"), replaced(clean, '\n', " \t\n"),
          "  " + replaced(clean, '\n', "\n  "), "> " + replaced(clean, '\n', "\n> "),
          replaced(clean, ' ', "\u00A0"), replaced(clean, ' ', "\xA0"), replaced(clean, ' ', "\t"),
          "\xEF\xBB\xBF" + clean, utf16(clean, false), utf16(clean, true),
          utf16(clean, false).substr(2), clean.substr(0, clean.size() - 1), clean + "\n\n\x1A",
          "My favourite pattern\n\n" + clean, "Look:\n```text\n" + clean + "```\nNice, isn't it?\n",
          clean + "\nSent from my phone\n"}) {
      EXPECT_EQ(error_of([&] { EXPECT_EQ(from_text(untidy), gun) << untidy; }), "no error")
          << untidy;
    }
  }
}

TEST(Readers, ReadEachDialect) {
  for (const char* text :
       {"bo$2bo$3o!",
        ".A$2.A$3A!",
        "[code]x = 3, y = 3\nbo$2bo$3o![/code]",
        "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "Code: Select all x = 3, y = 3, rule = B3/S23 bo$2bo$\n3o!",
        "Code: Select allx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "Try this: [code]bo$2bo$3o![/code] It flies!",
        "Try `bo$2bo$3o!` now\nand tell me",
        "I like this one: bo$2b\no$3o!",
        "I tried 2o$2o! first.\nx = 3, y = 3\nbo$2bo$3o!",
        "y = 3, x = 3, h = 1\n\nrule = Life\nbo$2bo$3o!",
        "#R-pentomino\n#P46 gun\nx = 3, y = 3\nbo$2bo$3o!",
        " > x = 3, y = 3\n > bo$2bo$3o!",
        "xq4_456/b3s23\n",
        "In Life (rule = B3/S23), on 12/3:\nbo$2bo$3o!",
        "!It works in B36/S23 too.\n.O.\n..O\nOOO",
        "#C [[ LABEL 1 1 4 \"COPY AND PASTE THIS\" ]]\nbo$2bo$3o!",
        "[M2] (lifelab)\n#C [[ PASTE o! ]]\n$$$$$$$.*$\n4 0 0 1 0\n5 0 0 2 0\n..*$***$\n4 4 0 0 0\n"
        "5 5 0 0 0\n6 0 3 0 6",
        "#C rule = Conway's Life\n#C minrule: B3ai/S2ae\n#C a.org?rule=b3s23&s=C1\nbo$2bo$3o!",
        "#N Rule 110 unit cell\n#C Rule: be born with three\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Life\nbo$2bo$3o!\n@RULE Life\n@COLORS\n1 0 255 0\n",
        "#####\n# Glider\n#\n.O.\n..O\nOOO",
        "#\n#Life 1.05\n#\n.*\n..*\n***",
        "[code].O.\n..O\nOOO[/code]",
        "# Glider\n.#.\n..#\n###",
        "0. 1. 0.\n0. 0. 1.\n1.0 1.000e+00 1.",
        "X Y\n1 0\n2 1\n0 2\n1 2\n2 2",
        "x=3;y=3;rule=Life\nb o $ 2b o $ 3o !",
        "x = 3, y = 3, rule = Game of Life bo$2bo$3o!",
        "_█_\n__█\n███",
        "-x-\n--x\nxxx",
        "0 1 0\n0 0 1\n1 1 1",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        ",x,\n,,x\nx,x,x",
        "sep=;\n\"0\";\"1\";\"0\"\n0;0;1,0\n1;1;1",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        ",Y,X\n0,0,1\n1,1,2\n2,2,0\n3,2,1.0\n4,2,2",
        "#P\n.*\n\n..*\n***",
        "P1\n# a glider\n3 3\n010 001\n111",
        "P4 3 3\n\x40\x20\xE0",
        "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n#P 2 1\n"}) {
    EXPECT_EQ(error_of([&] { EXPECT_EQ(from_text(text), builtin("glider")) << text; }), "no error")
        << text;
  }
}

TEST(Readers, TakeABlankAfterRunsForNoWord) {
  EXPECT_EQ(from_text("x = 0, y = 0\n2o\n6Ab \no!\n").population(), 9);
}

TEST(Readers, RefuseWhatTheyCouldMisread) {
  for (const auto& [text, cause] :
       Pairs{{"x = 3, y = 3\nbo$2bo$3o\nthanks for looking\n", "line 3: this looks like text"},
             {"x = 0, y = 0\no18446744073709551615b3o!", "past the limit of 2^64"},
             {"x = 3, y = 3\nbo$2bo$3o\nok\n", "no closing '!'"},
             {"x = 3, y = 3\nbo$2b?o!", "line 2, column 6: '?'"},
             {"x = 3, y = 3\nBo$2bo$3o!", "both b and B"},
             {"x = 3, y = 3, rule = B3/S23\n", "cut short"},
             {"x = 3, y = 3\nbo$2bo$3o\nx = 2\n", "line 3"},
             {"0o!", "count of 0"},
             {"bo$2bo$3o", "add one"},
             {"x = 3, y = 3\nbo$2bo$", "2 of its 3 rows"},
             {"#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$2o", "cut short"},
             {"[M2]\n*$\n$$$...*$....*$..***$\n", "cut short"},
             {"[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n", "cut short"},
             {"#C x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "line 1: the text names the rule"},
             {"This one needs B36/S23:\nbo$2bo$3o!", "'B36/S23'"},
             {"A HighLife ship\n.O.\n..O\nOOO", "'HighLife'"},
             {"!Rule: WireWorld, I think\n.O.\n..O\nOOO", "'WireWorld'"},
             {"bo$2bo$3o!\nRule: 23/36", "line 2: the text names the rule '23/36'"},
             {"x = 3, y = 3\nbo$2bo$3o! [[ PASTE o! 9 9 ]]", "PASTE"},
             {"#C [[ ZOOM 4\n#C PASTE o! 9 9 ]]\nbo$2bo$3o!", "line 2: this LifeViewer script"},
             {"#CXRLE Pos=0,0\nx = 1, y = 1\no!\n#C [[ RANDOMIZE ]]", "RANDOMIZE"},
             {"#CXRLE Pos=0,0\n#C [[ PASTE o! 9 9 ]]\nx = 1, y = 1\no!", "PASTE"},
             {"3o!\n[[ RLE g\n3o$o!\nPASTE g 10 10 ]]", "PASTE"},
             {"!Rule: B2o/S2m34H\n.O", "'B2o/S2m34H'"},
             {"!Rule: Langtons-Loops\n.O", "'Langtons-Loops'"},
             {"#C Rule B36/S23\n3o!", "'B36/S23'"},
             {"#C B36/S23\n3o!", "'B36/S23'"},
             {"#C Rulestring: Day & Night\n3o!", "'Day & Night'"},
             {"It spins in rule 23/36.\n3o!", "'23/36'"},
             {"x = 3, y = 3, rule = B3/S23\n.A$2DC$A.E!", "are states"},
             {"3 4\n0 1 0\n0 0 1\n1 1 1", "not just its size"},
             {"#B ship\n#P\n**\n#E\n", "all the cells are in blocks"},
             {"x = 3, y = 1\nB.A!", "no rule is named"},
             {"x = 1, y = 1\no!\n@RULE Moss\n@TABLE\n", "add 'rule = Moss'"},
             {"x = 1, y = 1, rule = Maze\no!\n@RULE Maze\n@TABLE\nn_states:x\n", "its @RULE"},
             {"#MCell 4.20\n#L .A$..A\n$3A\n", "start it with #L"},
             {"#MCell 4.20\n#DIV #NOISE,act=1,cycl=1\n#L A\n", "#DIV"},
             {"x = 0, y = 0, rule = /2/256\n67108864yO!", "768 MiB"},
             {"#CXRLE Pos=1,2 Gen\no!", "'=' must follow Gen"},
             {"1 x = 3, y = 3\n2 bo$2bo$3o!", "numbered"},
             {"x = 3, y = 3 glider\nbo$2bo$3o!", "wider"},
             {"x = 3, y = 3\n.O.\n..O\nOOO", "wider"},
             {".O.  glider\n..O\nOOO", "'g'"},
             {".O.\n..O\nOOO (glider)", "'('"},
             {"0,1,0\n#REF!,0,1\n", "'#REF!'"},
             {"x,y\n1,2\n3,NaN", "'NaN'"},
             {"x;y\n1.000;2", "thousands"},
             {"#####\n# Glider\n.#.\n", "both draws"},
             {"#Life 1.05\n *\n  *\n***", "unevenly"},
             {"#CXRLE Pos=a,b\nx = 1, y = 1\no!", "'a' is not a whole number"},
             {"Hello, world!", "no pattern"},
             {"Try this: 2.o$3o! It flies", "no pattern"},
             {"It costs 30$!", "no pattern"},
             {"Try this: 2b o$3o! It flies", "no pattern"},
             {".O.\n.Q.\n", "line 2, column 2: 'Q'"},
             {"#.q#\n##..\n", "'q'"},
             {".O.\nsome words\nOOO\n", "line 2: there is text in the middle"},
             {"#Life 1.06\n1 2 3\n", "more than two"},
             {"#Life 1.06\n1 9223372036854775808\n", "64 bits"},
             {"x,y,kind\n1,2,0\n", "column 'kind'"},
             {"x,y\n1,2.5\n", "'2.5'"},
             {"P4 8 3\n\xFF", "cut short"},
             {"P1 2 1\n0 1 1\n", "more pixels"},
             {"[M2]\n*$\n5 1 0 0 0\n", "level"},
             {"[M2]\n........*$\n", "8x8"},
             {"PK\3\4", "zip"},
             {"@RULE Wire\n", "rule file"},
             {"x = 1, y = 1\n99999999999o!", "limit"},
             {"x = 1, y = 1\n18446744073709551615b20o!", "limit"},
             {"[M2]\n5000 0 0 0 0\n", "limit"},
             {"#CXRLE Gen=" + std::string(1002, '9') + "\no!", "limit"}}) {
    const std::string& input = text;
    EXPECT_THAT(error_of([&] { from_text(input); }), HasSubstr(cause)) << text;
  }
}

TEST(Readers, WarnOfWhatTheyPassOver) {
  for (const auto& [text, warning] :
       Pairs{{"x = 3, y = 3\nbo$2bo$3o", "'!' is missing"},
             {"x = 3, y = 3\nbo$2bo$3o4!", "count just before"},
             {"x = 3, y = 3\nbo$2bo$3o!\n#C other\nx = 1, y = 1\no!", "line 4: a second pattern"},
             {"bo$2bo$3o!\n3o!", "second pattern"},
             {"bo$2bo$3o! 3o!", "second pattern"},
             {"!Name: One\n.O\n..O\nOOO\n!Name: Two\nOO\n", "second pattern"},
             {"Try bo$2bo$3o! now", "text before"},
             {"Title\n.O\n..O\nOOO", "text before"}}) {
    Warnings warnings;
    EXPECT_EQ(from_text(text, {}, warnings.control()), builtin("glider")) << text;
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr(warning))) << text;
  }
}

TEST(Readers, KeepTheStatesOfHistoryAndSuper) {
  const std::string text = "x = 3, y = 3, rule = LifeHistory\nFA$2BC$AEA!";
  const World world = from_text(text);
  EXPECT_EQ(world.populations(), (std::map<int, BigInt>{{1, 3}, {2, 2}, {3, 1}, {5, 1}, {6, 1}}));
  EXPECT_EQ(from_text(to_text(world)), world);
  EXPECT_EQ(world.with_rule({}), builtin("glider"));
  EXPECT_EQ(world.with_rule(Rule{"LifeSuper"}).populations(), world.populations());
  for (const std::string& file :
       {text, to_text(world, Format::macrocell), std::string{"x=3,y=3,rule=FooSuper\nHG$2.pA$3A!"}})
    EXPECT_EQ(from_text(file, {.rule = Rule{}}), builtin("glider")) << file;
}

TEST(Readers, ShareTheNodesOfALongRun) {
  const World row = from_text("x = 0, y = 0, rule = /2/3\n65536B!");
  EXPECT_EQ(row.populations(), (std::map<int, BigInt>{{2, 65536}}));
  EXPECT_LT(serialize(row).nodes.size(), 200);
}

TEST(Readers, TakeGollysMacrocellInGollysSense) {
  const auto rule_by = [](const std::string& program) {
    return from_text("[M2] " + program + "\n#R R1,C0,M1,S5..5,B9..9,NG\n$\n").rule();
  };
  EXPECT_EQ(rule_by("(golly 5.1)"), Rule{"R1,C0,M1,S5..5,B9..9,NG"});
  EXPECT_EQ(rule_by("(lifelab 0.2.0)"), Rule{"R1,C0,M0,S5..5,B9..9,NG"});
}

TEST(Readers, ReadMcellsVoteAndWeightedGames) {
  const auto rule_of = [](const std::string& game, const std::string& rule) {
    return from_text("#MCell 4.20\n#GAME " + game + "\n#RULE " + rule + "\n#L A").rule();
  };
  EXPECT_EQ(rule_of("Vote for Life", "46789"), Rule{"B4678/S35678"});
  const std::string weights = "NW2,NN2,NE2,WW2,ME-1,EE2,SW2,SS2,SE2,";
  EXPECT_EQ(rule_of("Weighted Life", weights + "HI0,RS3,RS5,RB6"), Rule{});
  EXPECT_EQ(rule_of("Weighted Life", weights + "HI3,RB4"), Rule{"/2/3"});
  // Only the cell to the north counts, so a cell moves south.
  EXPECT_EQ(set_of(run(World{{0, 0}}.with_rule(rule_of("Weighted Life", "NN1,RB1")), 1)),
            (CellSet{{0, 1}}));
}

TEST(Readers, GiveThePlaceOfAFault) {
  try {
    shape("..@\n.█?");
    FAIL();
  } catch (const ParseError& error) {
    EXPECT_EQ(error.line(), 2);
    EXPECT_EQ(error.column(), 3);
  }
}

TEST(Readers, DecodeUtf16WhereverTheReadsEnd) {
  // U+1F600 takes two units, and one of these comments has them on both sides of a read's end.
  const std::string face = std::string{"\x3D\xD8\x00\xDE", 4};
  for (const std::string lead : {"#C ", "#C a"}) {
    std::string bytes = utf16(lead, false);
    std::string expected = lead.substr(3);
    for (int i = 0; i < 100'000; ++i) {
      bytes += face;
      expected += "\U0001F600";
    }
    bytes += utf16("\no!", false).substr(2);
    EXPECT_TRUE(from_text(bytes).info().comments.at(0) == expected);
  }
  EXPECT_THAT(error_of([] { from_text(utf16("o!", false) + "x"); }),
              HasSubstr("middle of a character"));
  EXPECT_THAT(
      error_of([] { from_text(utf16("o", false) + "\x3D\xD8" + utf16("o!", false).substr(2)); }),
      HasSubstr("half of a character"));
}

TEST(Readers, DecodeWindows1252) {
  const World world =
      from_text("!Name: \x93\x8Ak\xF6la\x94 \x96 it\x92s \x80\n\xB7\xA0O\nO\xA0O\n");
  EXPECT_EQ(world.info().name, "“Šköla” – it’s €");
  EXPECT_EQ(world, shape(".O\nOO"));
}

TEST(Readers, KeepCommentsAsHarmlessText) {
  const Info info =
      from_text("#N Caf\xE9\x1B[31m\n#O Me\n#C one\nx = 1, y = 1\no!\n#C two\n").info();
  EXPECT_EQ(info, (Info{"Café[31m", "Me", {"one", "two"}}));
}

}  // namespace
}  // namespace lifelab::test
