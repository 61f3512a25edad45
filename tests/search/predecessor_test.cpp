#include <lifelab/search.hpp>

#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

class Predecessor : public testing::Test {
  void SetUp() override {
    if (!has_solver()) GTEST_SKIP() << "built without CaDiCaL";
  }
};

/// The cells of `window` whose bits are set in `bits`.
World world_of_bits(const World& setting, const Window& window, std::uint64_t bits) {
  std::vector<Cell> cells;
  const std::int64_t width = window.width.to_int64();
  for (std::int64_t i = 0; i < window.width * window.height; ++i) {
    if ((bits >> i & 1) != 0)
      cells.push_back({window.x.to_int64() + i % width, window.y.to_int64() + i / width});
  }
  return setting.with_cells_of(World{cells});
}

/// Whether any choice of the cells in `window` becomes `world`, found by trying them all.
bool has_predecessor_in(const Window& window, const World& world, int generations) {
  const World earlier = world.with_generation(world.generation() - generations);
  for (std::uint64_t bits = 0; bits < 1U << (window.width * window.height).to_int64(); ++bits) {
    const World tried = world_of_bits(earlier, window, bits);
    if (run(tried, generations, {.engine = Engine::reference, .threads = 1}) == world) return true;
  }
  return false;
}

TEST_F(Predecessor, IsFoundForWhateverHasComeOfSomething) {
  for_all(12, [](Dice& dice) {
    const Grid grid = dice.one_in(3) ? Grid::plane() : dice.grid(5);
    const int generations = grid.is_finite() ? dice.pick({1, 2, 3}) : 1;
    const auto side = [](std::int64_t length) { return length == 0 ? 4 : length; };
    const World start = random_world(side(grid.width()), side(grid.height()), 0.5, dice.bits(),
                                     {dice.rule(), grid});
    const World world = run(start.with_generation(dice.between(0, 3)), generations);
    const auto margin = grid.is_finite() ? std::nullopt : std::optional<std::int64_t>{5};
    const auto found = predecessor(world, generations, {margin});
    ASSERT_TRUE(found) << world;
    EXPECT_EQ(run(*found, generations, {.engine = Engine::reference}), world);
    EXPECT_EQ(found->generation() + generations, world.generation());
  });
}

TEST_F(Predecessor, IsDeniedJustWhenTryingAllWorldsFindsNone) {
  std::set<bool> answers;
  for_all(16, [&](Dice& dice) {
    const Grid grid{dice.pick({"plane", "box:3x2", "torus:2x3", "K3*,2", "C3,2", "T3+1,2", "S2"})};
    const Window window = grid.window().value_or(Window{0, 0, 3, 2});
    const World setting = World{}.with_rule(dice.rule()).on(grid).with_generation(2);
    const World world = world_of_bits(setting, window, dice.bits() | 1);
    const int generations = dice.pick({1, 2});
    const auto margin = grid.is_finite() ? std::nullopt : std::optional<std::int64_t>{0};
    const bool is_found = predecessor(world, generations, {margin}).has_value();
    EXPECT_EQ(is_found, has_predecessor_in(margin ? *world.bounds() : window, world, generations));
    answers.insert(is_found);
  });
  EXPECT_EQ(answers.size(), 2);
}

TEST_F(Predecessor, IsTheSmallestOrTheClosestOfAllWorlds) {
  for_all(8, [&](Dice& dice) {
    const Grid grid{dice.pick({"box:4x2", "torus:4x2", "K4*,2"})};
    const World setting = World{}.with_rule(dice.rule()).on(grid);
    const int generations = dice.pick({1, 2});
    const World world =
        world_of_bits(setting.with_generation(generations), *grid.window(), dice.bits() | 1);
    std::pair<BigInt, BigInt> best{99, 99};  // wrong cells, and live ones
    for (std::uint64_t bits = 0; bits < 256; ++bits) {
      const World tried = world_of_bits(setting, *grid.window(), bits);
      const World end = run(tried, generations, {.engine = Engine::reference, .threads = 1});
      best = std::min(best, {(end ^ world).population(), tried.population()});
    }
    const auto smallest = search_predecessor(world, generations, {.smallest = true});
    EXPECT_TRUE(smallest.is_finished);
    EXPECT_FALSE(smallest.margin);
    EXPECT_EQ(smallest.world ? smallest.world->population() : -1,
              best.first == 0 ? best.second : -1);
    std::stop_source source;
    int calls = 0;
    const auto stop_late = [&](const Progress& /*progress*/) {
      if (++calls > 500) source.request_stop();
    };
    const auto closest =
        search_predecessor(world, generations, {.closest = true}, {source.get_token(), stop_late});
    EXPECT_EQ(best.first, closest.wrong_cells);
  });
}

TEST_F(Predecessor, KeepsWithinItsMargin) {
  const World blinker = shape("@@@");
  EXPECT_FALSE(predecessor(blinker, 1, {.margin = 0}));
  // The generation between may leave the margin.
  EXPECT_EQ(predecessor(blinker, 2, {.margin = 0}), blinker);
  const World found = predecessor(blinker, 1, {.margin = 1}).value_or(World{});
  EXPECT_EQ(next_generation(found.cropped({-1, -1, 5, 3})), blinker);
}

TEST_F(Predecessor, IsFoundAnywhere) {
  const World far = builtin("glider").moved(BigInt{"1000000000000000000000000000000"}, -7);
  EXPECT_EQ(run(predecessor(far, 2).value_or(World{}), 2), far);
  const World on_vast_torus = builtin("glider").on(Grid::torus(1'000'000, 1'000'000));
  EXPECT_EQ(run(predecessor(on_vast_torus, 1, {.margin = 2}).value_or(World{}), 1), on_vast_torus);
}

TEST_F(Predecessor, OfGenerationZeroHasTheBackgroundThatLeadsThere) {
  const World start = builtin("glider").with_rule(Rule{"B01/S12"}).with_generation(1);
  const World world = next_generation(start).with_generation(0);
  const World found = predecessor(world).value_or(World{});
  EXPECT_TRUE(found.background_is_live());
  EXPECT_EQ(next_generation(found), world);
}

TEST_F(Predecessor, AStopIsNoDenial) {
  const World hard = random_world(20, 20, 0.5, 1);
  std::stop_source source;
  int calls = 0;
  // So many calls come only once the clauses are written.
  const auto stop_late = [&](const Progress& /*progress*/) {
    if (++calls > 2 * 32 * 32) source.request_stop();
  };
  EXPECT_THROW(predecessor(hard, 2, {}, {source.get_token(), stop_late}), StoppedError);
}

TEST_F(Predecessor, RefusesWhatItCannotDo) {
  const World glider = builtin("glider");
  const auto refusal = [](const World& world, const BigInt& generations,
                          PredecessorOptions options) {
    return error_of([&] { predecessor(world, generations, options); });
  };
  EXPECT_THAT(refusal(glider, 1000, {}), HasSubstr("50000 cells"));
  EXPECT_THAT(refusal(glider, 1, {.margin = 1'000'000'000'000}), HasSubstr("50000 cells"));
  EXPECT_THAT(refusal(glider | glider.moved(1'000'000, 0), 1, {}), HasSubstr("50000 cells"));
  EXPECT_THAT(refusal(glider, -1, {}), HasSubstr("cannot be negative"));
  EXPECT_THAT(refusal(glider, 1, {.margin = -1}), HasSubstr("cannot be negative"));
  EXPECT_THAT(refusal(glider.with_rule(Rule{"/2/3"}), 1, {}), HasSubstr("3 states"));
}

}  // namespace
}  // namespace lifelab::test
