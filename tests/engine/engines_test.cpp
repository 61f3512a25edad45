// Holds the engines for two states to the reference.
#include "engine/rig.hpp"
#include "world/topology.hpp"

namespace lifelab::test {
namespace {

World one_pulsar() {
  const World bars{{2, 1}, {3, 1}, {4, 1}, {2, 6}, {3, 6}, {4, 6},
                   {1, 2}, {1, 3}, {1, 4}, {6, 2}, {6, 3}, {6, 4}};
  const World half = bars | bars.flipped(Axis::x).moved(-7, 0);
  return half | half.flipped(Axis::y).moved(0, -7);
}

World with_any_rule(const World& cells, Dice& dice) {
  const World world = cells.with_rule(dice.rule());
  return world.with_generation(dice.between(0, 1));
}

TEST(Engines, AgreeOnThePlane) {
  for_all(50, [](Dice& dice) {
    const World world = with_any_rule(dice.patches({}, 18), dice);
    const auto history = history_of(world, dice, 45);
    expect_history(world, history, {Engine::tiles});
    expect_history(world, history, {Engine::hashlife});
    expect_history(world, history, {Engine::streamlife});
    expect_history(world, history, {.engine = Engine::automatic, .always_switches = true});
  });
}

TEST(Engines, AgreeOnEveryOtherGrid) {
  for_all(200, [](Dice& dice) {
    const World world = with_any_rule(dice.patches(dice.grid(1100), 14), dice);
    const auto history = history_of(world, dice, 24);
    expect_history(world, history, {Engine::tiles});
    if (!world.grid().is_finite()) return;
    expect_history(world, history, {Engine::dense});
    if (dice.one_in(3))
      expect_history(world, history, {.engine = Engine::automatic, .always_switches = true});
  });
}

TEST(Engines, HashLifeAgreesOnToriWhoseSidesArePowersOfTwo) {
  for_all(30, [](Dice& dice) {
    const auto side = [&] { return std::int64_t{1} << dice.pick({0, 1, 3, 5, 6, 7, 8, 10, 59}); };
    const std::int64_t width = side();
    const World world = with_any_rule(dice.patches(Grid::torus(width, side()), 14), dice);
    const auto history = history_of(world, dice, 70);
    expect_history(world, history, {dice.pick({Engine::hashlife, Engine::streamlife})});
    if (dice.one_in(3))
      expect_history(world, history, {.engine = Engine::automatic, .always_switches = true});
  });
}

TEST(Engines, HashLifeTakesAGliderRoundAVastTorus) {
  const std::int64_t side = std::int64_t{1} << 40;
  const World world = (one_glider() | one_pulsar().moved(99, 0)).on(Grid::torus(side, side / 4));
  for (const BigInt& laps : {BigInt{3}, BigInt{3} << 5000}) {
    const BigInt generation = laps * 4 * side + 1;
    const World expected = run(world, 1, {.engine = Engine::reference});
    EXPECT_EQ(run(world, generation), expected.with_generation(generation));
  }
}

TEST(Engines, DenseAgreesInItsDeepestPasses) {
  for_all(6, [](Dice& dice) {
    const auto make = dice.one_in(2) ? Grid::box : Grid::torus;
    const World world = dice.patches(make(dice.pick({61, 512, 2600}), 1031), 20);
    expect_history(world, {run(world, 75, {.engine = Engine::reference})}, {Engine::dense});
  });
}

TEST(Engines, DenseAgreesAllAlongTwistedAndShiftedEdges) {
  for_all(40, [](Dice& dice) {
    const Grid grid = dice.grid(700);
    if (!grid.is_finite() || Topology::is_plain(grid)) return;
    const Window all = *grid.window();
    const World soup = random_world(grid.width(), grid.height(), 0.5, dice.bits());
    const World inside = soup.cropped(
        {2, 2, std::max<BigInt>(all.width - 4, 0), std::max<BigInt>(all.height - 4, 0)});
    const World world = with_any_rule((soup - inside).moved(all.x, all.y).on(grid), dice);
    expect_history(world, {run(world, 3, {.engine = Engine::reference})}, {Engine::dense});
  });
}

TEST(Engines, AgreeWhileSoupSettlesAndTilesFallAsleep) {
  for_all(3, [](Dice& dice) {
    const World world =
        dice.patches(dice.pick({Grid{}, Grid::torus(170, 115), Grid::box(113, 170)}), 20);
    Simulation truth{world, {.engine = Engine::reference}};
    std::vector<World> history;
    for (const int generations : {400, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 201}) {
      truth.advance(generations);
      history.push_back(truth.world());
    }
    expect_history(world, history, {Engine::tiles});
    expect_history(world, history, {.engine = Engine::automatic, .always_switches = true});
  });
}

TEST(Engines, TilesCarryAFleetAcrossTilesThatComeAndGo) {
  World fleet = one_glider();
  for (int gap = 75; gap < 75 * 16; gap *= 2) {
    fleet = fleet | fleet.moved(gap, 0);
    fleet = fleet | fleet.moved(0, gap);
  }
  for (const Grid& grid : {Grid{}, Grid::torus(2437, 2431)}) {
    for (const int sign : {1, -1}) {
      const World start = sign > 0 ? fleet : fleet.flipped(Axis::x).flipped(Axis::y);
      const World world = start.on(grid);
      const World expected = grid.is_finite() ? run(world, 1300, {.engine = Engine::dense})
                                              : start.moved(325 * sign, 325 * sign);
      expect_history(world, {expected.with_generation(1300)}, {Engine::tiles});
    }
  }
}

TEST(Engines, TilesAgreeAllAlongEveryKindOfEdge) {
  for_all(60, [](Dice& dice) {
    const Grid grid = dice.grid(270);
    if (!grid.is_finite()) return;
    const Window all = *grid.window();
    const World soup = random_world(grid.width(), grid.height(), 0.2, dice.bits());
    const World world = soup.moved(all.x, all.y).on(grid);
    expect_history(world, {run(world, 301, {.engine = Engine::dense})}, {Engine::tiles});
  });
}

TEST(Engines, JumpOverCyclesOfSmallGrids) {
  for_all(30, [](Dice& dice) {
    const World world = with_any_rule(dice.patches(dice.grid(5), 5), dice);
    if (!world.grid().is_finite()) return;
    std::vector<World> seen{world};
    std::unordered_map<World, std::int64_t> first_seen;
    while (seen.size() < 200 && first_seen.emplace(seen.back(), std::ssize(seen) - 1).second) {
      seen.push_back(run(seen.back(), 1, {.engine = Engine::reference}));
    }
    if (seen.size() == 200) return;
    const std::int64_t transient = first_seen[seen.back()];
    const BigInt far = BigInt{"1000000000000000000000"} + dice.between(0, 100);
    const BigInt phase = transient + (far - transient) % (std::ssize(seen) - 1 - transient);
    const World expected = seen[phase.to_int64()].with_generation(world.generation() + far);
    for (const Engine engine : {Engine::dense, Engine::tiles, Engine::automatic})
      expect_history(world, {expected}, {engine});
    if (row_of(Engine::hashlife).runs(world.rule(), world.grid()))
      expect_history(world, {expected}, {Engine::hashlife});
  });
}

TEST(Engines, HashLifeAgreesThroughCollections) {
  static constexpr std::uint64_t tight = 160'000;
  for_all(4, [](Dice& dice) {
    const World soup = random_world(40, 40, 0.4, dice.bits());
    const World world = soup.on(dice.pick({Grid{}, Grid::torus(128, 256)}));
    const World expected = run(world, 600, {.engine = Engine::reference});
    Rig roomy{world, {Engine::hashlife}, chosen_kernel(), 1};
    roomy.advance_to(600);
    ASSERT_GT(roomy.engine().bytes(), tight) << "no collection would be needed";
    for_each_rig(world, {Engine::hashlife, tight}, [&](Rig& rig) {
      rig.advance_to(600);
      EXPECT_LE(rig.engine().bytes(), tight);
      EXPECT_EQ(rig.world(), expected);
    });
  });
}

TEST(Engines, GoOnAfterBeingStoppedAnywhere) {
  for_all(4, [](Dice& dice) {
    const World world = random_world(50, 50, 0.4, dice.bits());
    const World expected = run(world, 300, {.engine = Engine::reference});
    for (const Choice& choice :
         {Choice{Engine::tiles}, Choice{Engine::hashlife}, Choice{Engine::hashlife, 200'000},
          Choice{.engine = Engine::automatic, .always_switches = true}}) {
      for_each_rig(world, choice, [&](Rig& rig) {
        for (int stop = 0; stop < 10; ++stop) {
          auto reports = dice.between(1, 20);
          rig.engine().advance_to(300, [&](const BigInt&) { return --reports > 0; });
        }
        EXPECT_EQ(run(rig.world(), 300 - rig.engine().generation()), expected);
        rig.advance_to(300);
        EXPECT_EQ(rig.world(), expected);
      });
    }
  });
}

TEST(Engines, ArriveInSlicesThatAreShorterThanAStepOrACollection) {
  for_all(3, [](Dice& dice) {
    const World world = random_world(50, 50, 0.4, dice.bits());
    const World expected = run(world, 600, {.engine = Engine::reference});
    for (Choice choice : {Choice{Engine::tiles}, Choice{Engine::hashlife, 200'000},
                          Choice{Engine::streamlife, 300'000},
                          Choice{.engine = Engine::automatic, .always_switches = true}}) {
      choice.is_sliced = true;
      Rig rig{world, choice, chosen_kernel(), 1};
      for (int slice = 0; slice < 100'000 && rig.engine().generation() < 600; ++slice) {
        int reports = 8;
        rig.engine().advance_to(600, [&](const BigInt&) { return --reports > 0; });
      }
      EXPECT_EQ(rig.world(), expected) << to_string(choice.engine);
    }
  });
}

TEST(Engines, IncludeTheVectorsOfThisProcessor) {
#if defined(__aarch64__)
  EXPECT_EQ(available_kernels().front()->name, "neon");
#elif defined(__wasm__)
  EXPECT_EQ(available_kernels().front()->name, "simd128");
#elif defined(__x86_64__)
  EXPECT_GE(available_kernels().front()->lanes, 2);
#endif
  EXPECT_EQ(available_kernels().back()->name, "portable");
}

}  // namespace
}  // namespace lifelab::test
