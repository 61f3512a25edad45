#include "search/tree_search.hpp"

#include <atomic>
#include <set>

#include <gmock/gmock.h>

#include <lifelab/builtin.hpp>

namespace lifelab {
namespace {

using Apgcodes = std::multiset<std::string>;

/// A binary tree, explored one node at a time. Leaf n holds `at_leaf(n)`.
struct ToySpace : SearchSpace, Explorer {
  static constexpr std::size_t depth = 12;

  struct Borrowed : Explorer {
    explicit Borrowed(ToySpace& toy) : space(toy) {}
    void explore(const Task& task, Exploration& exploration) override {
      space.explore(task, exploration);
    }
    ToySpace& space;
  };

  [[nodiscard]] std::string description() const override { return "toy"; }
  std::unique_ptr<Explorer> explorer() override { return std::make_unique<Borrowed>(*this); }
  [[nodiscard]] bool prefers_breadth() const override { return is_broad; }

  void explore(const Task& task, Exploration& exploration) override {
    if (task.size() == depth) {
      int leaf = 0;
      for (const int bit : task) leaf = 2 * leaf + bit;
      ++*leaves;
      if (const Cells cells = at_leaf(leaf); !cells.empty()) exploration.found = {cells};
      return;
    }
    for (const std::uint16_t bit : {0, 1}) exploration.rest.emplace_back(task).push_back(bit);
    for (std::int64_t y = 0; y <= std::ssize(task); ++y) exploration.partial.push_back({{0, y}});
  }

  std::function<Cells(int)> at_leaf;
  std::atomic<int>* leaves = nullptr;
  bool is_broad = false;
};

Cells row_of_blocks(int blocks, bool is_upright = false) {
  Cells cells;
  for (int i = 0; i < 4 * blocks; ++i) {
    const int along = i / 4 * 4 + i % 2;
    cells.push_back({is_upright ? Cell{i / 2 % 2, along} : Cell{along, i / 2 % 2}});
  }
  return in_order(cells);
}

class TreeSearches : public testing::Test {
 protected:
  /// Rows of 8 down to 1 blocks, each in several places and both orientations.
  std::function<Cells(int)> at_leaf = [](int leaf) {
    return leaf % 101 == 0 ? row_of_blocks(8 - leaf / 512, leaf % 2 == 0) : Cells{};
  };
  std::atomic<int> leaves = 0;
  bool is_broad = false;

  SearchPlan plan() {
    const auto stage = [this](const SearchOptions&) {
      auto space = std::make_unique<ToySpace>();
      space->at_leaf = at_leaf;
      space->leaves = &leaves;
      space->is_broad = is_broad;
      return space;
    };
    return {"toy", {1, [](const Orbit&) { return true; }}, {stage}};
  }
  Search toy(const SearchOptions& options) {
    return Search{std::make_unique<TreeSearch>(plan(), options)};
  }

  static std::vector<std::int64_t> populations(Search& search) {
    std::vector<std::int64_t> all;
    search.run([&](const World& find) { all.push_back(find.population().to_int64()); });
    return all;
  }
  static Apgcodes apgcodes(Search search) {
    Apgcodes codes;
    while (const auto find = search.next()) codes.insert(find->info().comments.at(0));
    return codes;
  }
};

TEST_F(TreeSearches, VisitEachLeafOnceAndGiveEachShapeOnce) {
  for (const unsigned threads : {1, 3}) {
    for (const bool breadth : {false, true}) {
      is_broad = breadth;
      leaves = 0;
      // Breadth first, the 4,096 leaves would not fit in the pool's share of this memory.
      Search search = toy({.all = true, .memory = 256 << 10, .threads = threads});
      EXPECT_THAT(populations(search), testing::UnorderedElementsAre(4, 8, 12, 16, 20, 24, 28, 32));
      EXPECT_EQ(leaves, 4096);
      EXPECT_TRUE(search.status().is_finished);
      EXPECT_EQ(search.status().partial.population(), 12);
    }
  }
}

TEST_F(TreeSearches, GiveTheFirstOrEverSmallerResults) {
  Search first = toy({.threads = 1});
  EXPECT_THAT(populations(first), testing::ElementsAre(32));
  Search smallest = toy({.smallest = true, .threads = 1});
  EXPECT_THAT(populations(smallest), testing::ElementsAre(32, 28, 24, 20, 16, 12, 8, 4));
  EXPECT_TRUE(smallest.status().is_finished);
  EXPECT_THROW(toy({.all = true, .smallest = true}), Error);
}

TEST_F(TreeSearches, SayNoneOnlyOfAnExhaustedSpace) {
  std::stop_source source;
  at_leaf = [&](int /*leaf*/) { return Cells{}; };
  Search search = toy({.threads = 2});
  source.request_stop();
  EXPECT_FALSE(search.next({source.get_token()}));
  EXPECT_EQ(search.status().found(), std::nullopt);
  EXPECT_FALSE(search.next());
  EXPECT_EQ(search.status().found(), false);
  EXPECT_EQ(search.status().space, "toy in B3/S23");

  Search cramped = toy({.memory = 1000});
  EXPECT_THROW(cramped.next(), MemoryError);
  EXPECT_EQ(cramped.status().found(), std::nullopt);
}

TEST_F(TreeSearches, FailOnAWrongFindAndStayFailed) {
  at_leaf = [](int leaf) { return leaf == 99 ? list_cells(builtin("blinker")) : Cells{}; };
  Search search = toy({.threads = 3});
  for (int i = 0; i < 2; ++i)
    EXPECT_THAT([&] { search.next(); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("internal error")));
  EXPECT_EQ(search.status().found(), std::nullopt);
}

TEST_F(TreeSearches, ContinueAfterAHandlerThrows) {
  Search search = toy({.all = true, .threads = 3});
  EXPECT_THROW(search.run([](const World&) { throw std::logic_error("mine"); }), std::logic_error);
  EXPECT_EQ(populations(search).size(), 7);
  EXPECT_EQ(leaves, 4096);
}

TEST_F(TreeSearches, ResumeFromASnapshotTakenWhileThreadsWork) {
  const SearchOptions options{.all = true, .threads = 3};
  const Apgcodes whole = apgcodes(toy(options));
  TreeSearch original{plan(), options};
  std::vector<std::string> snapshots;
  original.run([&](const World&) { return !snapshots.emplace_back(original.snapshot()).empty(); },
               {});
  for (const std::string& snapshot : {snapshots.front(), snapshots.at(4)}) {
    auto resumed = std::make_unique<TreeSearch>(plan(), options);
    resumed->restore(snapshot);
    EXPECT_EQ(apgcodes(Search{std::move(resumed)}), whole);
  }
  EXPECT_THROW(TreeSearch(plan(), options).restore(snapshots[0].substr(0, snapshots[0].size() - 1)),
               Error);
}

TEST_F(TreeSearches, SplitIntoPartsThatAddUp) {
  at_leaf = [](int leaf) { return leaf % 128 == 0 ? row_of_blocks(1 + leaf / 128) : Cells{}; };
  const Apgcodes whole = apgcodes(toy({.all = true}));
  ASSERT_EQ(whole.size(), 32);
  for (const int parts : {2, 3}) {
    leaves = 0;
    Apgcodes sum;
    for (int part = 1; part <= parts; ++part) {
      Apgcodes own = apgcodes(toy({.all = true, .part = part, .parts = parts}));
      EXPECT_FALSE(own.empty());
      sum.merge(own);
    }
    EXPECT_EQ(sum, whole);
    EXPECT_EQ(leaves, 4096);
  }
  EXPECT_THROW(toy({.part = 3, .parts = 2}), Error);
}

TEST(SearchSpeeds, AreReadWithoutReducing) {
  const auto read = [](const char* text) {
    const SpaceshipQuery query = SpaceshipQuery::at_speed(text);
    return std::pair{query.distance, query.period};
  };
  EXPECT_EQ(read("c/4"), std::pair(1, 4));
  EXPECT_EQ(read("2C/4"), std::pair(2, 4));
  EXPECT_EQ(read("2c/5 orthogonal"), std::pair(2, 5));
  EXPECT_EQ(read("c/3o"), std::pair(1, 3));
  EXPECT_EQ(read("c"), std::pair(1, 1));
  for (const char* text : {"", "4", "c/", "c/0", "0c/4", "c/4x", "-c/4", "c/99999999999"})
    EXPECT_THROW(read(text), Error) << text;
  for (const char* text : {"c/4d", "c/4 diagonal", "(2,1)c/6"})
    EXPECT_THAT([&] { read(text); }, testing::ThrowsMessage<Error>(testing::HasSubstr("--move")));
}

}  // namespace
}  // namespace lifelab
