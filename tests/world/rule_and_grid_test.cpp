#include "testing/dice.hpp"
#include "testing/helpers.hpp"
#include "world/topology.hpp"

namespace lifelab::test {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

TEST(Rule, IsPrintedAsGollyPrintsIt) {
  for (const auto& [typed, printed] : Pairs{{"b3s23", "B3/S23"},
                                            {"B3_S23", "B3/S23"},
                                            {"S23/B3", "B3/S23"},
                                            {"23/3", "B3/S23"},
                                            {"B3 / S32", "B3/S23"},
                                            {"3/S23", "B3/S23"},
                                            {"B234", "B234/S"},
                                            {"/2", "B2/S"},
                                            {"CONWAY", "B3/S23"},
                                            {"day & night", "B3678/S34678"},
                                            {"2x2", "B36/S125"},
                                            {"tlife", "B3/S2-i34q"},
                                            {"B2cekin/S12", "B2-a/S12"},
                                            {"B4-qjrtwz/S", "B4aceikny/S"},
                                            {"B2-aceikn3/S", "B3/S"},
                                            {"B2a2c/S1-c", "B2ac/S1e"},
                                            {"34/2h", "B2/S34H"},
                                            {"b13s012v", "B13/S012V"},
                                            {"MAPAAD//w==", "MAPAAD//w"}}) {
    EXPECT_EQ(Rule{typed}.to_string(), printed) << typed;
  }
  for_all(100, [](Dice& dice) {
    const Rule rule = dice.rule();
    EXPECT_EQ(Rule{rule.to_string()}, rule);
  });
}

TEST(Rule, EqualsOneThatActsAlike) {
  EXPECT_EQ(Rule{"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAI"
                 "AAAAAAAA"},
            Rule{});
  EXPECT_TRUE(Rule{}.next_state(0b010'010'010));
  EXPECT_FALSE(Rule{"tlife"}.next_state(0b010'010'010));
}

TEST(Rule, IsRefusedWithTheCause) {
  for (const auto& [typed, cause] : Pairs{{"B39/S23", "9 neighbors"},
                                          {"B5/S1V", "5 neighbors"},
                                          {"B1a/S", "'a'"},
                                          {"B2-a2a/S", "twice"},
                                          {"345/2/257", "2 to 256 states"},
                                          {"B02/S/C3", "B0"},
                                          {"/2/3History", "two-state"},
                                          {"B2/S34L", "triangular"},
                                          {"B3/S23|B2/S", "alternates"},
                                          {"LifeInvestigator", "Investigator"},
                                          {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"},
                                          {"JvN29", "von Neumann"},
                                          {"../Rules/Codd", "no such rule"},
                                          {"Codd.rule", "not a path"},
                                          {"W23", "Wolfram"},
                                          {"NoSuchTable", "no NoSuchTable.rule among"},
                                          {"HihgLife", "did you mean HighLife"},
                                          {"Lif", "did you mean Life?"},
                                          {"MAPAAD", "86, 22 or 6"},
                                          {"23", "no such rule"},
                                          {"", "no such rule"},
                                          {"B3/S23:T9", "grid"}}) {
    const std::string& text = typed;
    EXPECT_THAT(error_of([&] { (void)Rule{text}; }), HasSubstr(cause));
  }
}

TEST(Grid, IsMadeFromAKindAndASize) {
  EXPECT_EQ(Grid(Grid::Kind::torus, 30, 20), Grid{"T30,20"});
  EXPECT_EQ(Grid(Grid::Kind::klein_bottle, 30, 20), Grid{"K30,20*"});
  EXPECT_THROW(Grid(Grid::Kind::plane, 30, 20), Error);
  EXPECT_THROW(Grid(Grid::Kind::sphere, 30, 20), Error);
  EXPECT_THROW(Grid(Grid::Kind::cross_surface, 30, 0), Error);
}

TEST(Grid, IsPrintedAsGollyPrintsIt) {
  for (const auto& [typed, suffix] : Pairs{{"plane", ""},
                                           {"t0,0", ""},
                                           {"box:3x4", ":P3,4"},
                                           {"torus:7", ":T7,7"},
                                           {":T10", ":T10,10"},
                                           {"T30+35,20", ":T30+5,20"},
                                           {"T30,20-22", ":T30,20-2"},
                                           {"T30+5", ":T30+5,30"},
                                           {"K10,8", ":K10,8*"},
                                           {"K10*-3,8", ":K10*+1,8"},
                                           {"K9*+1,8", ":K9*,8"},
                                           {"C10", ":C10,10"},
                                           {"S5", ":S5"},
                                           {"P0,5", ":P0,5"}}) {
    EXPECT_EQ(Topology::suffix(Grid{typed}), suffix) << typed;
    EXPECT_EQ(Grid{Grid{typed}.to_string()}, Grid{typed}) << typed;
  }
  for (const char* bad : {"", "torus", "box:0x3", "box:-1x3", "K0,5", "K4*,4*", "K4*,4+1", "S4,5",
                          "P4+1,4", "T0,4+1", "T4+1,4+1", "T4,4,4", "T99999999999999999999,1"}) {
    EXPECT_THROW(Grid{bad}, Error) << bad;
  }
}

/// The grid's cells as letters in reading order, and the letters just above and below them.
std::string beyond_top_and_bottom(const Grid& grid) {
  std::string letters;
  for (const int side : {0, 5}) {
    const std::int64_t y = side == 0 ? -1 : 1;
    const auto letter = [&](std::int64_t x, int which) {
      const Cell cell = neighbors({x, y}, grid)[side + which];
      letters += static_cast<char>('A' + 4 * (cell.y + 1) + cell.x + 2);
    };
    letter(-2, 0);
    for (int x = -2; x < 2; ++x) letter(x, 1);
    letter(1, 2);
    letters += ' ';
  }
  return letters;
}

TEST(Grid, JoinsItsEdgesAsGollyDoes) {
  EXPECT_EQ(beyond_top_and_bottom(Grid{"T4,3"}), "LIJKLI DABCDA ");
  EXPECT_EQ(beyond_top_and_bottom(Grid{"T4+1,3"}), "KLIJKL ABCDAB ");
  EXPECT_EQ(beyond_top_and_bottom(Grid{"K4*,3"}), "ILKJIL ADCBAD ");
  EXPECT_EQ(beyond_top_and_bottom(Grid{"K4*+1,3"}), "LKJILK DCBADC ");
  EXPECT_EQ(beyond_top_and_bottom(Grid{"C4,3"}), "ALKJID IDCBAL ");
}

}  // namespace
}  // namespace lifelab::test
