#include <map>

#include <fmt/core.h>

#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using StateMap = std::map<Cell, int>;

StateMap state_map(const World& world) {
  StateMap states;
  for (const Cell& cell : world) states[cell] = world.state_at(cell);
  return states;
}

World of_runs(const char* rule, const char* runs) { return from_text(runs, {.rule = Rule{rule}}); }

World at_corner(const World& world) { return world.moved(-world.bounds()->x, -world.bounds()->y); }

World any_states(Dice& dice) { return dice.with_states(dice.patches({}, 9), Rule{"23/3/200"}); }

TEST(States, HaveEverySpellingOfTheirRules) {
  for (const char* text :
       {"345/2/4", "B2/S345/4", "B2/S345/C4", "b2/s345/g4", "g4b2s345", "Star Wars"})
    EXPECT_EQ(Rule{text}.to_string(), "345/2/4") << text;
  for (const char* text : {"/2/3", "12/2-a/3", "34/2/4H", "1/1/3V", "MAPAAD/gA/5", "LifeHistory",
                           "B36/S23Super", "W30", "WireWorld"})
    EXPECT_EQ(Rule{text}.to_string(), text);
  EXPECT_EQ(Rule{"23/3/2"}, Rule{});
  EXPECT_NE(Rule{"23/3/3"}, Rule{"23/3/4"});
  EXPECT_EQ(Rule{"history"}.states(), 7);
}

TEST(States, CanAnnotateAnyTwoStateRuleWithoutChangingIt) {
  for_all(200, [](Dice& dice) {
    const Rule rule = dice.rule();
    const auto annotated = rule.annotated(dice.pick({"History", "Super"}));
    ASSERT_EQ(annotated.has_value(), !rule.next_state(0));
    for (unsigned block = 0; annotated && block < 512; ++block)
      ASSERT_EQ(annotated->next_state(block), rule.next_state(block)) << rule;
  });
  EXPECT_EQ(Rule{"B2/S34H"}.annotated("History")->to_string(), "B2/S34HHistory");
  EXPECT_FALSE(Rule{"/2/3"}.annotated("History"));
}

TEST(States, FollowTheirRules) {
  const auto after = [](const char* rule, const char* runs, int generations) {
    return at_corner(run(of_runs(rule, runs), generations, {.engine = Engine::reference}));
  };
  EXPECT_EQ(after("345/2/4", "2A!", 2), of_runs("345/2/4", ".2A$.2B$A2CA$.2B$.2A!"));
  EXPECT_EQ(after("LifeHistory", "3A$F!", 1), of_runs("LifeHistory", ".A$3B$FA!"));
  EXPECT_EQ(after("LifeSuper", "3I!", 1), of_runs("LifeSuper", ".I$JIJ$.I!"));
  EXPECT_EQ(after("W30", "o!", 4), of_runs("W30", "4bo$3b3o$2b2o2bo$b2ob4o$2o2bo3bo!"));
  EXPECT_EQ(after("WireWorld", "BA2C!", 1), of_runs("WireWorld", "CBAC!"));
  EXPECT_EQ(after("Langtons-Ant", "B!", 1), of_runs("Langtons-Ant", "AC!"));
}

TEST(States, GoWithTheirCells) {
  for_all(10, [](Dice& dice) {
    const World world = any_states(dice);
    const Window bounds = world.bounds().value_or(Window{});
    const Cell corner{bounds.x.to_int64(), bounds.y.to_int64()};
    StateMap turned;
    StateMap flipped;
    std::map<int, BigInt> populations;
    for (const auto& [cell, state] : state_map(world)) {
      const std::int64_t up = bounds.height.to_int64() - 1 - (cell.y - corner.y);
      turned[{corner.x + up, corner.y + cell.x - corner.x}] = flipped[{cell.x, corner.y + up}] =
          state;
      populations[state] += 1;
    }
    EXPECT_EQ(state_map(world.rotated()), turned);
    EXPECT_EQ(state_map(world.flipped(Axis::y)), flipped);
    EXPECT_EQ(world.rotated().rotated(270), world);
    EXPECT_EQ(world.populations(), populations);
    EXPECT_EQ(world.in_state(2).population(), populations[2]);
    EXPECT_EQ(world.with_cells_of(deserialize(serialize(world))), world);
    EXPECT_EQ(at_corner(Board{world}.world().on({})), at_corner(world));
    for (const Format format : {Format::rle, Format::macrocell})
      EXPECT_EQ(from_text(to_text(world, format)), world);
  });
}

TEST(States, AreTheLeftWorldsInSetOperations) {
  const World a = of_runs("345/2/4", "BCA!");
  const World b = of_runs("345/2/4", ".ACB!");
  EXPECT_EQ(a | b, of_runs("345/2/4", "BCAB!"));
  EXPECT_EQ(a & b, of_runs("345/2/4", ".CA!"));
  EXPECT_EQ(a - b, of_runs("345/2/4", "B!"));
  EXPECT_EQ(a ^ b, of_runs("345/2/4", "B2.B!"));
  EXPECT_EQ(a.with_cell({0, 0}), a);
  EXPECT_NE(a.with_state({0, 0}, 1), a);
  EXPECT_EQ(diff(a, a.with_state({0, 0}, 3)).births, of_runs("345/2/4", "C!"));
  EXPECT_EQ(a.on(Grid::torus(6, 1)).moved(1, 0).state_at({-3, 0}), 1);
}

TEST(States, AreNeverDroppedWithoutAWord) {
  const World world = of_runs("345/2/4", "ABC!");
  EXPECT_THAT(error_of([&] { (void)world.with_rule(Rule{"/2/3"}); }), HasSubstr("not 3"));
  EXPECT_THROW((void)World{}.with_cells_of(world), Error);
  EXPECT_THROW((void)world.with_state({0, 0}, 4), Error);
  Board board{3, 3};
  EXPECT_THROW(board.paste({0, 0}, Board{world}), Error);
  EXPECT_THAT(error_of([&] { to_text(world, Format::cells); }),
              HasSubstr("cannot hold the 4 states"));
  EXPECT_THAT(error_of([&] { run(world, 1, {.engine = Engine::streamlife}); }),
              HasSubstr("two-state"));
  EXPECT_EQ(world.places(), (World{{0, 0}, {1, 0}, {2, 0}}));
  EXPECT_EQ(picture(world), "A B C");
}

TEST(States, AreIdentified) {
  const World ship = of_runs("/2/3", "AB$AB!");
  const Identity identity = identify(ship);
  EXPECT_EQ(identity.speed, "c orthogonal");
  EXPECT_EQ(identity.apgcode, "xq1_03_3");
  EXPECT_EQ(from_text("xq1_3_03/g3b2s"), ship);
  const World longer = of_runs("345/2/4", "ABC$ABC!");
  EXPECT_EQ(identify(from_text(apgcode(longer) + "/g4b2s345")).apgcode, apgcode(longer));
  EXPECT_EQ(identify(builtin("glider").with_rule(Rule{"LifeHistory"})).name, "glider");
  EXPECT_EQ(run_until_stable(builtin("wireworld")).period, 8);
  EXPECT_EQ(apgcode(from_text("2C$2C!", {.rule = Rule{"WireWorld"}})), "xs4_33_33");
}

std::string table_of(const char* settings, const std::string& lines) {
  return fmt::format("@RULE Test\n@TABLE\n{}\n{}\n", settings, lines);
}
constexpr const char* four_neighbors = "n_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4";

TEST(RuleFiles, BindVariablesAndTakeTheFirstTransitionThatFits) {
  const Rule rule{
      table_of(four_neighbors, "var a={2,3}\n0,3,0,3,0,1\n0,a,0,a,0,a  # comment\n100002")};
  const auto after = [&](const char* runs) { return run(from_text(runs, {.rule = rule}), 1); };
  EXPECT_EQ(after("B.B.C.C!"), from_text("3B.CAC!", {.rule = rule}));
  EXPECT_EQ(after("A!").state_at({0, 0}), 2);
  EXPECT_EQ(Rule{rule.to_text()}, rule);
}

TEST(RuleFiles, WithTwoStatesAreOrdinaryRules) {
  const Rule rule{
      "@RULE Up\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 0\n1 1 1\n2 0 1\n3 2 2\n4 "
      "3 3\n5 4 4\n"};
  const World world = World{{0, 0}}.with_rule(rule);
  EXPECT_EQ(run(world, 3, {.engine = Engine::streamlife}), world.moved(0, -3));
  for (const Format format : {Format::rle, Format::macrocell, Format::pbm})
    EXPECT_EQ(from_text(to_text(world, format)), world);
}

TEST(RuleFiles, AreRefusedWithTheLineAndTheCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, const char*>>{
           {table_of(four_neighbors, "0,1,0,0,1"), "line 6: a transition of vonNeumann has 6"},
           {table_of(four_neighbors, "0,1,0,0,4,1"), "'4' is neither"},
           {table_of(four_neighbors, "var a={1,2}\n0,1,0,0,0,a"), "one of the input variables"},
           {table_of(four_neighbors, "000001"), "fill all space"},
           {table_of("n_states:257", ""), "2 to 256"},
           {table_of("n_states:3\nneighborhood:Margolus\nsymmetries:none", ""), "'Margolus'"},
           {table_of("n_states:3\nneighborhood:hexagonal\nsymmetries:rotate4", ""), "rotate6"},
           {table_of(four_neighbors, std::string(1 << 24, ' ')), "limit"},
           {"@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=1\n2 0 0\n",
            "not an earlier node"},
           {"@RULE T\n@COLORS\n1 2 3 4\n", "no @TABLE"}}) {
    const std::string& file = text;
    EXPECT_THAT(error_of([&] { (void)Rule{file}; }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace lifelab::test
