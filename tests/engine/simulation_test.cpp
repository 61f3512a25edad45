#include <thread>

#include "support/big_math.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

const BigInt e30{"1000000000000000000000000000000"};

TEST(Simulation, KnowsTheMethuselahs) {
  for (const auto& [name, lifespan, population] :
       std::vector<std::tuple<const char*, int, int>>{{"r-pentomino", 1103, 116},
                                                      {"acorn", 5206, 633},
                                                      {"diehard", 130, 0},
                                                      {"b-heptomino", 148, 28},
                                                      {"pi-heptomino", 173, 55},
                                                      {"thunderbird", 243, 46},
                                                      {"rabbits", 17331, 1744},
                                                      {"lidka", 29055, 1625}}) {
    EXPECT_EQ(run(builtin(name), lifespan).population(), population) << name;
  }
}

TEST(Simulation, IsExactAtAnyGeneration) {
  const World glider = builtin("glider");
  const World far = run(glider, e30);
  EXPECT_EQ(far, glider.moved(e30 / 4, e30 / 4));
  EXPECT_EQ(far.generation(), e30);
  EXPECT_EQ(run(builtin("gosper-gun"), 30 * e30).population(), 36 + 5 * e30);
  EXPECT_EQ(run(far, 4, {.engine = Engine::tiles}), far.moved(1, 1));
}

TEST(Simulation, JumpsOnFiniteGrids) {
  const BigInt e18{"1000000000000000000"};
  for (const Grid& grid : {Grid::torus(9, 7), Grid::torus(1000, 1000)}) {
    const World glider = builtin("glider").on(grid);
    EXPECT_EQ(run(glider, e18), glider.moved(e18 / 4, e18 / 4));
  }
}

TEST(Simulation, TakesMemoryForCellsAndNotForDistances) {
  const World glider = builtin("glider");
  for (const BigInt& distance : {power_of_two(40), power_of_two(64), e30}) {
    const World pair = glider | glider.moved(-distance, distance);
    EXPECT_EQ(run(pair, 40'000, {.memory = 2 << 20}), pair.moved(10'000, 10'000));
    EXPECT_EQ(run(pair, 4, {.memory = 2 << 20}), pair.moved(1, 1));
  }
  const World on_torus = glider.on(Grid::torus(1'000'000, 1'000'000)).moved(499'900, 499'900);
  EXPECT_EQ(run(on_torus, 40'000, {.memory = 2 << 20}), on_torus.moved(10'000, 10'000));
}

TEST(Simulation, CountsANeighborTwiceOnATinyTorus) {
  const World row = shape("@@@").on(Grid::torus(3, 3));
  EXPECT_EQ(run(row, 1).population(), 9);
  EXPECT_EQ(run(row, 2).population(), 0);
}

/// The true state of every cell of a torus after one generation, with no trick for B0.
CellSet stepped_naively(const CellSet& live, const Rule& rule, const Grid& grid) {
  CellSet next;
  for (int i = 0; i < 49; ++i) {
    const Cell cell{i % 7 - 3, i / 7 - 3};
    std::vector<Cell> around = neighbors(cell, grid);
    around.insert(around.begin() + 4, cell);
    unsigned block = 0;
    for (const Cell& neighbor : around) block = 2 * block + (live.contains(neighbor) ? 1 : 0);
    if (rule.next_state(block)) next.insert(cell);
  }
  return next;
}

TEST(Simulation, HoldsTheCellsThatDifferFromTheBackground) {
  const Grid grid = Grid::torus(7, 7);
  for_all(60, [&](Dice& dice) {
    World world = dice.patches(grid, 7).with_rule(dice.rule());
    const World all = random_world(7, 7, 1, 0).on(grid).with_rule(world.rule());
    const auto truly_live = [&] {
      return set_of(world.background_is_live() ? all - world : world);
    };
    for (int generation = 0; generation < 3; ++generation) {
      const CellSet expected = stepped_naively(truly_live(), world.rule(), grid);
      world = run(world, 1, {.engine = Engine::reference});
      EXPECT_EQ(truly_live(), expected) << world;
    }
  });
}

TEST(Simulation, StopsAtAWholeGeneration) {
  const World soup = random_world(300, 300, 0.5, 1);
  Simulation simulation{soup};
  std::stop_source source;
  const BigInt made = simulation.advance(e30, {source.get_token(), [&](const Progress& progress) {
                                                 EXPECT_EQ(progress.total, e30);
                                                 if (progress.done > 50) source.request_stop();
                                               }});
  ASSERT_GT(made, 50);
  ASSERT_LT(made, e30);
  EXPECT_EQ(simulation.generation(), made);
  EXPECT_EQ(simulation.world(), run(soup, made));
}

TEST(Simulation, KeepsTheLastGenerationWhenMemoryRunsOut) {
  const World seeds = random_world(20, 20, 0.3, 1).with_rule(Rule{"Seeds"});
  for (const Engine engine :
       {Engine::automatic, Engine::tiles, Engine::hashlife, Engine::reference}) {
    Simulation simulation{seeds, {.engine = engine, .memory = 400'000}};
    EXPECT_THROW(simulation.advance(100'000), MemoryError);
    EXPECT_GT(simulation.generation(), 0);
    EXPECT_EQ(simulation.world(), run(seeds, simulation.generation())) << to_string(engine);
  }
}

TEST(Simulation, RefusesWhatItCannotDo) {
  const World glider = builtin("glider");
  EXPECT_THAT(error_of([&] { run(glider, 1, {.engine = Engine::dense}); }),
              HasSubstr("only finite grids"));
  EXPECT_THAT(error_of([&] { run(glider.on(Grid::box(9, 9)), 1, {.engine = Engine::hashlife}); }),
              HasSubstr("only the plane"));
  EXPECT_THAT(error_of([&] { run(glider, -1); }), HasSubstr("only forward"));
  EXPECT_THROW(
      run(glider.on(Grid::box(1'000'000'000, 1'000'000'000)), 1, {.engine = Engine::dense}),
      MemoryError);
}

TEST(Simulation, ThreadsMayShareAWorld) {
  const World soup = random_world(100, 100, 0.5, 2);
  std::array<World, 3> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (World& result : results)
      threads.emplace_back([&] { result = run(soup | soup.rotated(), 50); });
  }
  EXPECT_THAT(results, testing::Each(run(soup | soup.rotated(), 50)));
}

TEST(Simulation, StopsWhileItImportsAHugeWorldAndCanResume) {
  const World line = random_world(2'000'000, 1, 0.9, 1);
  for (const Engine engine : {Engine::automatic, Engine::tiles, Engine::hashlife}) {
    Simulation simulation{line, {.engine = engine}};
    // First while the tiles are made, and then inside the first pass.
    for (const int reports : {1, 3}) {
      std::stop_source source;
      int heard = 0;
      const auto stop_in_time = [&](const Progress& /*progress*/) {
        if (++heard == reports) source.request_stop();
      };
      EXPECT_EQ(simulation.advance(2, {source.get_token(), stop_in_time}), 0);
    }
    simulation.advance(2);
    EXPECT_EQ(simulation.world(), run(line, 2, {.engine = Engine::hashlife}));
  }
}

}  // namespace
}  // namespace lifelab::test
