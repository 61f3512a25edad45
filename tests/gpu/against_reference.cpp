// The gpu engine's cells. tests/cli/test_gpu.py runs these with faulty_opencl.c as the driver.
// Each rule takes the driver seconds to compile, so there are few rules and many grids.
#include <cstdlib>

#include <gtest/gtest.h>

#include "testing/dice.hpp"

namespace lifelab::test {
namespace {

const Rule blinking{"B012-a4i/S1e23"};
constexpr SimulationOptions on_gpu{.engine = Engine::gpu};

/// Its sides tend to lie near the edges of margins, strips, words and bands of rows.
Grid awkward_grid(Dice& dice) {
  const auto width = dice.pick({dice.between(1, 10), dice.between(1, 250), dice.between(60, 68),
                                dice.between(103, 122), dice.between(221, 233)});
  const auto height = dice.pick({dice.between(1, 9), dice.between(10, 40)});
  return {dice.pick({Grid::Kind::box, Grid::Kind::torus}), width, height};
}

World soup_on(const Grid& grid, const Rule& rule, Dice& dice) {
  return random_world(grid.width(), grid.height(), 0.4, dice.bits(), {rule, grid});
}

void expect_agreement(const World& world, Engine oracle, std::initializer_list<BigInt> steps) {
  SCOPED_TRACE(world.rule().to_string() + " on " + world.grid().to_string());
  Simulation truth{world, {.engine = oracle}};
  Simulation gpu{world, on_gpu};
  for (const BigInt& step : steps) {
    truth.advance(step);
    gpu.advance(step);
    ASSERT_EQ(gpu.population(), truth.population());
    ASSERT_EQ(gpu.bounds(), truth.bounds());
    ASSERT_EQ(gpu.world(), truth.world());
  }
  EXPECT_EQ(gpu.engine(), Engine::gpu);
}

void expect_agreement(const Rule& rule, Dice& dice, int grids) {
  for (int i = 0; i < grids && !testing::Test::HasFailure(); ++i) {
    const Grid grid = awkward_grid(dice);
    const World world =
        dice.one_in(3) ? dice.patches(grid, 12).with_rule(rule) : soup_on(grid, rule, dice);
    expect_agreement(world.with_generation(dice.between(0, 1)), Engine::reference,
                     {1, dice.between(2, 19)});
  }
}

void expect_same_batch(const Grid& grid, std::size_t boards, int generations, BatchOptions options,
                       Dice& dice) {
  SCOPED_TRACE(grid.to_string());
  std::vector<std::uint8_t> cells(boards * grid.width() * grid.height());
  for (std::uint8_t& cell : cells) cell = dice.bits() & 1;
  std::vector<std::uint8_t> expected(cells.size() * (options.history ? generations + 1 : 1));
  std::vector<std::uint8_t> found(expected.size());
  run_batch(cells, expected, grid, generations, {.rule = options.rule, .history = options.history});
  options.simulation.engine = Engine::gpu;
  run_batch(cells, found, grid, generations, options);
  EXPECT_TRUE(found == expected);
}

TEST(Exact, InLife) {
  for_all(60, [](Dice& dice) { expect_agreement({}, dice, 1); });
}

TEST(Exact, WhenTheBackgroundBlinks) {
  for_all(30, [](Dice& dice) { expect_agreement(blinking, dice, 1); });
}

TEST(Exact, InRandomRules) {
  for_all(3, [](Dice& dice) {
    Rule rule;
    while (rule == Rule{}) rule = dice.rule();
    expect_agreement(rule, dice, 8);
  });
}

TEST(Exact, InBatches) {
  for_all(20, [](Dice& dice) {
    // Little memory makes several pieces.
    const BatchOptions options{.rule = dice.pick({Rule{}, blinking}),
                               .history = dice.one_in(3),
                               .simulation = {.threads = 3, .memory = 60'000}};
    expect_same_batch(awkward_grid(dice), dice.between(1, 30), dice.between(0, 19), options, dice);
  });
}

TEST(Exact, WhenAPassTakesSeveralLaunches) {
  Dice dice{1};
  expect_agreement(soup_on(Grid::torus(240'001, 3), {}, dice), Engine::dense, {9});
  expect_agreement(soup_on(Grid::box(700, 9'001), {}, dice), Engine::dense, {9});
}

TEST(Exact, AfterSkippingCycles) {
  expect_agreement(builtin("glider").on(Grid::torus(12, 9)), Engine::dense,
                   {BigInt{"1000000000000000000000000000007"}});
}

TEST(Batch, RefusesBadInput) {
  std::vector<std::uint8_t> cells(100, 0);
  const auto run_on = [&](const Grid& grid, const Rule& rule) {
    run_batch(cells, cells, grid, 1, {.rule = rule, .simulation = on_gpu});
  };
  EXPECT_THROW(run_on(Grid{"K10*,10"}, {}), Error);
  EXPECT_THROW(run_on(Grid::torus(10, 10), Rule{"/2/3"}), Error);
  cells[99] = 2;
  EXPECT_THROW(run_on(Grid::torus(10, 10), {}), Error);
}

TEST(LostDevice, LeavesTheLastCopyAndCanResume) {
  Dice dice{1};
  const World start = soup_on(Grid::torus(50, 40), blinking, dice);
  Simulation simulation{start, on_gpu};
  simulation.advance(5);
  const World copied = simulation.world();
  simulation.advance(4);
  setenv("FAULT", "lost-now", 1);
  EXPECT_THROW(simulation.advance(100), DeviceError);
  EXPECT_EQ(simulation.generation(), 5);
  EXPECT_EQ(simulation.world(), copied);
  unsetenv("FAULT");
  simulation.advance(10);
  EXPECT_EQ(simulation.world(), run(start, 15));
}

/// Few enough cells for Oclgrind, which interprets the kernels.
TEST(Small, GridsAndBatch) {
  Dice dice{1};
  for (const Grid& grid : {Grid::torus(3, 2), Grid::torus(225, 17), Grid::box(112, 5)})
    expect_agreement(soup_on(grid, {}, dice), Engine::reference, {9});
  expect_same_batch(Grid::torus(9, 4), 3, 2, {.simulation = {.threads = 1}}, dice);
}

}  // namespace
}  // namespace lifelab::test
