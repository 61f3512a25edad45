// Larger than Life: its spellings, and what the library does with it.
#include <numeric>

#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

constexpr const char* boscos_rule = "R5,C0,M1,S34..58,B34..45,NM";

TEST(RangeRules, AreEqualHoweverSpelled) {
  for (const char* text :
       {"5,34,45,34,58", "r5b34t45s34t58", "Bosco's Rule", "bosco", "r5, c2, m1, s34..58, b34..45"})
    EXPECT_EQ(Rule{text}.to_string(), boscos_rule) << text;
  for (const char* text : {"R5,C2,S33-57,B34-45", "R5,C0,M0,S33..57,B34..45,NM",
                           "R5,C2,S33-57,B34-45,N@ffffffffffffffffffffffffffffff"}) {
    EXPECT_EQ(Rule{text}.to_string(), text);
    EXPECT_EQ(Rule{text}, Rule{boscos_rule}) << text;
  }
  EXPECT_NE(Rule{"R5,C2,S34-58,B34-45"}, Rule{boscos_rule});
  EXPECT_NE(Rule{"R5,C2,S33-57,B34-45,NC"}, Rule{boscos_rule});
  EXPECT_EQ(Rule{"g4r5b34t45s34t58"}.to_string(), "R5,C4,M1,S34..58,B34..45,NM");
  EXPECT_EQ(Rule{"R2,C0,S9,4,6-8,7,B,NM"}.to_string(), "R2,C2,S4,6-9,B");
  EXPECT_EQ(Rule{"R1,C3,S2,B3,NW0810080A850A081008,012H"}.to_string(),
            "R1,C3,S2,B3,NW0810080a850a081008,012H");
  EXPECT_EQ(Rule{"1,3,3,3,4"}, Rule{});
  EXPECT_EQ(Rule{"R1,C4,S3-4,B2,NH"}, Rule{"34/2/4H"});
  EXPECT_EQ(Rule{boscos_rule}.range(), 5);
  EXPECT_EQ(Rule{boscos_rule}.states(), 2);
  EXPECT_TRUE(Rule{"R1,C2,S2,B3,NW0000817f007f000000,03"}.is_weighted());
  EXPECT_FALSE(Rule{boscos_rule}.is_weighted());
  EXPECT_FALSE(Rule{}.is_weighted());
}

TEST(RangeRules, AreRefusedWithTheCause) {
  for (const auto& [typed, cause] : std::vector<std::pair<std::string, std::string>>{
           {"R0,C2,S2,B3", "1 to 500"},
           {"R501,C2,S2,B3", "1 to 500"},
           {"R99999999999,C2,S2,B3", "too large"},
           {"R2,C257,S2,B3", "256 states"},
           {"R2,C2,M2,S2..3,B3..3,NM", "M must be 1"},
           {"R2,C2,S9-3,B3", "backward"},
           {"R2,C2,S25,B3", "only up to 24"},
           {"R2,C2,S2", "write a Larger than Life rule as"},
           {"5,34,45", "write a Larger than Life rule as"},
           {"R2,C2,S2,B3,NQ", "not a neighborhood"},
           {"R2,C2,S2,B3,NL", "triangular"},
           {"R2,C2,S2,B3,N@891891L", "triangular"},
           {"R2,C2,S2,B3,N@8918", "6 hexadecimal digits"},
           {"R1,C2,S2,B3,NW12310121z", "hexadecimal digit"},
           {"R1,C3,S2,B3,NW111101111,01", "3 states"},
           {"R1,C2,S2,B3,NW111101111,11", "state 0"},
           {"R201,C2,S2,B3,NG", "at most 200"},
           {"R2,C2,S2,B3|R2,C2,S2,B4", "alternates"},
           {"BoscoHistory", "cannot be combined with"}}) {
    const std::string& text = typed;
    EXPECT_THAT(error_of([&] { (void)Rule{text}; }), HasSubstr(cause));
  }
  const auto refusal = [](const char* rule, const char* grid) {
    return error_of([&] { run(World{{0, 0}}.with_rule(Rule{rule}).on(Grid{grid}), 1); });
  };
  EXPECT_THAT(refusal(boscos_rule, "T9,30"), HasSubstr("at least 10"));
  EXPECT_THAT(refusal(boscos_rule, "K30*,30"), HasSubstr("a box or a torus"));
  EXPECT_THAT(refusal("R2,C2,S,B0", "plane"), HasSubstr("B0"));
  EXPECT_THAT(refusal("R2,C2,S,B0", "T1000000000,1000000000"), HasSubstr("out of memory"));
  EXPECT_THAT(error_of([] { (void)Rule{boscos_rule}.next_state(0); }), HasSubstr("no table"));
}

TEST(RangeRules, SurviveEveryFileThatKeepsARule) {
  const std::string long_rule = "R40,C2,S2,B3,NW" + std::string(81 * 81, '1');
  for (const std::string text : {"R2,C2,S4,6-7,B5,N#", boscos_rule, long_rule.c_str()}) {
    const World world = builtin("glider").with_rule(Rule{text});
    for (const Format format : {Format::rle, Format::macrocell, Format::life105, Format::pbm})
      EXPECT_EQ(from_text(to_text(world, format)), world) << to_text(world, format);
  }
}

TEST(RangeRules, CountNeighborsByTheirWeights) {
  const World cell = World{{0, 0}}.with_rule(Rule{"R1,C2,S2,B3,NW0102038104057f0007"});
  EXPECT_EQ(picture(cell, View::neighbors), "  7   0 127\n  5   0  -1\n  3   2   1");
  EXPECT_EQ(neighbor_counts(cell).at({1, 0}), -1);
  EXPECT_THAT(error_of([&] { neighbor_counts_buffer(cell, {-1, -1, 3, 3}); }), HasSubstr("byte"));

  const World soup = random_world(70, 11, 0.5, 1, {Rule{boscos_rule}, Grid::torus(70, 11)});
  const Board board{soup};
  const auto counts = neighbor_counts(soup);
  const auto buffer = neighbor_counts_buffer(soup, {-35, -5, 3, 2});
  EXPECT_EQ(board.neighbors({0, 0}).size(), 120);
  EXPECT_EQ(buffer[4], board.live_neighbors({1, 1}));
  for (const int column : {0, 3, 63, 64, 69})
    EXPECT_EQ(counts.at({column - 35, -3}), board.live_neighbors({2, column}));
}

TEST(RangeRules, ShowBirthsAsFarAsTheyReach) {
  EXPECT_EQ(picture(World{{0, 0}}.with_rule(Rule{"R2,C2,S,B1,N+"}), View::diff),
            ". . + . .\n. . + . .\n+ + , + +\n. . + . .\n. . + . .");
  const World empty = World{}.with_rule(Rule{"R2,C2,S,B0"}).on(Grid::box(4, 4));
  EXPECT_EQ(picture(empty, {0, 0, 2, 1}, View::diff), "+ +");
}

TEST(RangeRules, RunInBatches) {
  const Grid grid = Grid::torus(20, 20);
  const World soup = random_world(20, 20, 0.4, 1, {Rule{boscos_rule}, grid});
  std::vector<std::uint8_t> board(400);
  to_buffer(soup, *grid.window(), board);
  run_batch(board, board, grid, 2, {.rule = soup.rule()});
  EXPECT_EQ(from_buffer(board, *grid.window(), soup.rule(), grid),
            run(soup, 2, {.engine = Engine::reference}));
  EXPECT_GT(std::accumulate(board.begin(), board.end(), 0), 0);
}

TEST(RangeRules, HaveTheirShipsIdentified) {
  const World bug = builtin("boscos-bug");
  const Identity identity = identify(bug);
  EXPECT_EQ(identity.speed, "5c/6 orthogonal");
  EXPECT_EQ(identity.apgcode, apgcode(bug.rotated(90)));
  EXPECT_TRUE(identity.apgcode.starts_with("xq6_"));
  // Each cell's only neighbor is the third to its left, so all moves faster than light in Life.
  const World fast = World{{0, 0}, {0, 1}}.with_rule(Rule{"R3,C2,S1,B1,N@000004000000"});
  EXPECT_EQ(identify(fast).speed, "3c orthogonal");
  EXPECT_EQ(apgcode(fast.rotated(90)), "xq1_11");  // and not 3, since a turn changes the rule
  EXPECT_EQ(identify(fast.on(Grid::torus(20, 9))).period, 20);
  const World bomb = World{{0, 0}}.with_rule(Rule{"R60,C2,S0-14640,B1-14640"});
  EXPECT_EQ(identify(bomb).kind, Identity::Kind::unknown);
}

}  // namespace
}  // namespace lifelab::test
