#include <set>

#include <lifelab/search.hpp>

#include "analysis/objects/naming.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

class Complete : public testing::Test {
  void SetUp() override {
    if (!has_solver()) GTEST_SKIP() << "built without CaDiCaL";
  }
};

std::vector<World> completions_of(const World& fragment, const CompletionQuery& query,
                                  const SearchOptions& options) {
  std::vector<World> finds;
  Search search = complete(fragment, query, options);
  search.run([&](const World& find) { finds.push_back(find); });
  EXPECT_TRUE(search.status().is_finished);
  return finds;
}

/// The apgcodes of the completions in a 4×3 box of a fragment in its middle, each with the fewest
/// cells that it has in the fragment's phase.
std::map<std::string, std::size_t> completions_by_trial(const Cells& live, const Cells& dead,
                                                        const Rule& rule, int period) {
  const Namer namer{rule};
  std::map<std::string, std::size_t> found;
  for (unsigned bits = 0; bits < 1 << 12; ++bits) {
    Cells cells;
    for (int i = 0; i < 12; ++i) {
      if ((bits >> i & 1) != 0) cells.push_back({{i % 4 - 1, i / 4 - 1}});
    }
    if (!without(live, cells).empty() || overlap(dead, cells)) continue;
    const auto orbit = find_orbit(cells, namer.stepper(), false, period);
    if (!orbit || orbit->moves() || orbit->period() != period) continue;
    const auto fits = [](const Cells& phase) {
      return std::ranges::all_of(phase, [](Cell c) { return Box{{-1, -1}, {2, 1}}.contains(c); });
    };
    const auto is_related = [&](const Cells& object) { return overlap(object, live); };
    if (!std::ranges::all_of(orbit->phases, fits) ||
        !std::ranges::all_of(strict_objects(*orbit, namer.stepper()), is_related))
      continue;
    std::size_t& fewest = found.try_emplace(namer.apgcode(*orbit), cells.size()).first->second;
    fewest = std::min(fewest, cells.size());
  }
  return found;
}

TEST_F(Complete, AgreesWithTryingEveryPattern) {
  std::set<bool> answers;
  for_all(12, [&](Dice& dice) {
    const int index = dice.between(0, (1 << 18) - 1) & ~(dice.one_in(2) ? 0b11 : 0b111);
    const Rule rule = Rule::from_index(index);
    const int period = dice.pick({1, 1, 2, 2, 3});
    const bool has_mark = dice.one_in(2);
    const World fragment = World{{0, 0}}
                               .with_rule(Rule{rule.to_string() + "History"})
                               .with_state({1, 0}, has_mark ? 4 : 3);
    const Cells pair{{{0, 0}}, {{1, 0}}};
    const auto expected = has_mark ? completions_by_trial({pair[0]}, {pair[1]}, rule, period)
                                   : completions_by_trial(pair, {}, rule, period);
    std::multiset<std::string> codes;
    for (const World& find : completions_of(fragment, {period, 1}, {.all = true})) {
      codes.insert(find.info().comments.front());
      EXPECT_TRUE(find.contains({0, 0}) && find.contains({1, 0}) != has_mark);
    }
    std::size_t fewest = 99;
    for (const auto& [code, cells] : expected) {
      EXPECT_EQ(codes.count(code), 1) << code << " in " << rule;
      fewest = std::min(fewest, cells);
    }
    EXPECT_EQ(codes.size(), expected.size()) << rule;
    const auto smaller = completions_of(fragment, {period, 1}, {.smallest = true});
    EXPECT_EQ(smaller.empty() ? BigInt{99} : smaller.back().population(), fewest) << rule;
    answers.insert(expected.empty());
  });
  EXPECT_EQ(answers.size(), 2);
}

TEST_F(Complete, ABlinkerBesideAStillLifeIsNoOscillator) {
  const World block = builtin("block").moved(BigInt{"100000000000000000000000"}, -7);
  for (const World& find : completions_of(block, {.period = 2, .margin = 4}, {})) {
    EXPECT_TRUE((block - find).empty());
    const auto orbit = find_orbit(find, 2);
    ASSERT_TRUE(orbit);
    EXPECT_EQ(strict_objects(*orbit, Stepper{Rule{}}).size(), 1);
    EXPECT_NE(next_generation(find), find);
    return;
  }
  FAIL() << "the beacon is one";
}

TEST_F(Complete, ContinuesAfterAStop) {
  Search search = complete(shape("@@@@"), {}, {.smallest = true});
  std::stop_source source;
  source.request_stop();
  EXPECT_FALSE(search.next({source.get_token()}));
  EXPECT_EQ(search.status().found(), std::nullopt);
  World last;
  search.run([&](const World& find) { last = find; });
  EXPECT_EQ(last.population(), 10);
}

TEST_F(Complete, RefusesWhatItCannotDo) {
  const World block = builtin("block");
  EXPECT_THAT(error_of([&] { complete(World{}); }), HasSubstr("no live cells"));
  EXPECT_THAT(error_of([&] { complete(block, {.margin = 1'000'000}); }), HasSubstr("50000 cells"));
  EXPECT_THAT(error_of([&] { complete(block, {}, {.parts = 2}); }), HasSubstr("parts"));
  EXPECT_THAT(error_of([&] { complete(block.on(Grid::torus(9, 9))); }), HasSubstr("plane"));
}

}  // namespace
}  // namespace lifelab::test
